package io.kicker.system.fuzz;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** One parser, or a few of a kind, fed with arbitrary bytes. It works in memory: no socket, file or program is opened. */
interface Target {
    /** Sound inputs, from which the fuzzer starts. */
    List<byte[]> seeds();

    /**
     * Takes one input. Anything that it throws is a fault.
     *
     * @return false if the input was refused, in the way that the parser documents
     */
    boolean accept(byte[] input) throws Exception;

    /** The bytes that any input may allocate, however short it is. */
    default long allowance() {
        return 8 << 20;
    }

    static List<byte[]> texts(String... texts) {
        return Stream.of(texts)
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toList();
    }

    static String text(byte[] input) {
        return new String(input, StandardCharsets.UTF_8);
    }
}

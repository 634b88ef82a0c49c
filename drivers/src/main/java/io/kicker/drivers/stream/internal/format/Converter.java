package io.kicker.drivers.stream.internal.format;

import org.jspecify.annotations.Nullable;

/**
 * Turns one value into bytes and back. The IOC prints requests and scans replies; a simulated instrument does the
 * opposite with the same formats. All strings here are {@link Bytes}.
 */
interface Converter {
    ValueType type();

    /** What it scans, for a mismatch: "a decimal number". */
    String expected();

    /** As an {@code out} command does. */
    String print(FormatValue value);

    /** As an {@code in} command does. Null if the input does not match, wherever that leaves the position. */
    @Nullable
    FormatValue scan(Input in);

    /**
     * Bytes from which {@link #scan} reads the value.
     *
     * @param fill whether to use the whole width, which may be all that parts this value from the next
     */
    default String printReply(FormatValue value, boolean fill) {
        return print(value);
    }

    /** The value, if any, from which {@link #print} may have made these bytes. The caller checks the guess. */
    default @Nullable FormatValue scanRequest(String printed) {
        return scan(new Input(printed));
    }

    /** A value that it can print. */
    default FormatValue sample() {
        return new FormatValue.Whole(0);
    }
}

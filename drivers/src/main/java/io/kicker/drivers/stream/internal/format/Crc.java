package io.kicker.drivers.stream.internal.format;

import java.util.function.ToLongFunction;

/** A cyclic redundancy check of 8 to 32 bits, by the parameters under which catalogues list it. */
final class Crc implements ToLongFunction<String> {
    private final int[] table = new int[256];
    private final int unused;
    private final int initial;
    private final boolean reflected;
    private final int finalXor;

    /** The register is kept at the top of an {@code int}, so one loop serves every size. */
    Crc(int bits, int polynomial, int initial, boolean reflected, int finalXor) {
        this.unused = Integer.SIZE - bits;
        this.initial = initial;
        this.reflected = reflected;
        this.finalXor = finalXor;
        for (int i = 0; i < table.length; i++) {
            int remainder = i << 24;
            for (int bit = 0; bit < 8; bit++) {
                remainder = remainder << 1 ^ (remainder < 0 ? polynomial << unused : 0);
            }
            table[i] = remainder;
        }
    }

    @Override
    public long applyAsLong(String bytes) {
        int register = initial << unused;
        for (int i = 0; i < bytes.length(); i++) {
            int next = reflected ? Integer.reverse(bytes.charAt(i)) >>> 24 : bytes.charAt(i);
            register = register << 8 ^ table[register >>> 24 ^ next];
        }
        return (reflected ? Integer.reverse(register) : register >>> unused) ^ finalXor;
    }
}

package io.kicker.system.fuzz;

import java.io.ByteArrayOutputStream;
import java.util.Random;

/**
 * Makes a long input of a short one, by repeating two pieces of it. Coverage does not lead a fuzzer to do that, yet
 * it is what overflows a stack and shows up quadratic work.
 */
final class Stretch {
    private static final int ADDED_BYTES = 128 << 10;

    private Stretch() {}

    static byte[] of(byte[] input, Random random) {
        int first = random.nextInt(input.length);
        int firstLength = 1 + lengthAt(input, first + 1, random);
        int second = random.nextInt(first + firstLength, input.length + 1);
        int secondLength = random.nextBoolean() ? 0 : lengthAt(input, second, random);
        int times = ADDED_BYTES / (firstLength + secondLength);

        var out = new ByteArrayOutputStream();
        out.write(input, 0, first);
        repeat(out, input, first, firstLength, times);
        out.write(input, first, second - first);
        repeat(out, input, second, secondLength, times);
        out.write(input, second, input.length - second);
        return out.toByteArray();
    }

    private static int lengthAt(byte[] input, int from, Random random) {
        return Math.min(input.length - from, random.nextInt(1 << random.nextInt(7)));
    }

    private static void repeat(ByteArrayOutputStream out, byte[] input, int from, int length, int times) {
        for (int i = 0; i < times; i++) {
            out.write(input, from, length);
        }
    }
}

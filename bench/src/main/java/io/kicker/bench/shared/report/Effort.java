package io.kicker.bench.shared.report;

/**
 * How long a run measures.
 *
 * @param quick whether suites leave out some sizes
 * @param rounds the most turns that a row gets
 * @param turnSeconds the measured part of a turn
 * @param warmUpSeconds for each server in each suite, shared among its rows
 */
public record Effort(boolean quick, int rounds, double turnSeconds, double warmUpSeconds) {
    public static final Effort QUICK = new Effort(true, 10, 0.1, 4);
    public static final Effort FULL = new Effort(false, 100, 0.1, 8);

    public Effort {
        require(rounds >= 1 && rounds <= 100, "there must be from 1 to 100 rounds");
        require(turnSeconds >= 0.01 && turnSeconds <= 60, "a turn must last from 0.01 to 60 seconds");
        require(warmUpSeconds >= 0 && warmUpSeconds <= 600, "the warm-up must last from 0 to 600 seconds");
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}

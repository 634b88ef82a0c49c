package io.kicker.ioc.internal.record.overlay;

/**
 * A value on its way to a goal, as a first-order lag.
 *
 * @param since the clock's {@code nanoTime} at which it was at {@code from}
 * @param seconds the time constant
 */
record Lag(double from, double goal, long since, double seconds) {
    /** After this many time constants less than a millionth of the step is left, and the value is the goal. */
    private static final double LONGEST = 14;

    double at(long now) {
        return isOver(now) ? goal : goal + (from - goal) * Math.exp(-elapsed(now) / seconds);
    }

    boolean isOver(long now) {
        return from == goal || !Double.isFinite(from - goal) || elapsed(now) >= LONGEST * seconds;
    }

    Lag towards(double next, long now) {
        return next == goal ? this : new Lag(at(now), next, now, seconds);
    }

    private double elapsed(long now) {
        return (double) (now - since) / 1e9;
    }
}

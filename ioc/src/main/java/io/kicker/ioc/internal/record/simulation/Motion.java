package io.kicker.ioc.internal.record.simulation;

/**
 * A move at constant speed, in dial coordinates.
 *
 * @param to infinite for a jog that no limit ends
 * @param start the clock's {@code nanoTime}
 */
record Motion(Purpose purpose, double from, double to, double speed, long start) {
    /** Why a motor moves, with the bit that shows it in MIP. */
    enum Purpose {
        JOG_FORWARD(0x01),
        JOG_REVERSE(0x02),
        HOME_FORWARD(0x08),
        HOME_REVERSE(0x10),
        MOVE(0x20);

        final int bit;

        Purpose(int bit) {
            this.bit = bit;
        }

        boolean isJog() {
            return this == JOG_FORWARD || this == JOG_REVERSE;
        }

        boolean isHome() {
            return this == HOME_FORWARD || this == HOME_REVERSE;
        }
    }

    /** Less time than the clock can tell. */
    private static final double INSTANT = 1e-9;

    double secondsLeft(long now) {
        double left = Math.abs(to - from) / speed - elapsed(now);
        return left < INSTANT ? 0 : left;
    }

    double positionAt(long now) {
        return secondsLeft(now) == 0 ? to : from + Math.copySign(speed * elapsed(now), to - from);
    }

    private double elapsed(long now) {
        return (double) (now - start) / 1e9;
    }
}

package io.kicker.ioc.internal.record.motor;

/**
 * A move in one direction: a ramp to the peak speed, a stretch at that speed, and a ramp down. It is in steps.
 *
 * @param to infinite for a jog that no limit ends
 * @param entry the speed at the start
 * @param start the clock's {@code nanoTime}
 */
record Motion(double from, double to, double entry, Profile profile, long start) {
    /** Less time than the clock can tell. */
    private static final double INSTANT = 1e-9;

    /** @param base the speed from which an axis starts and stops without a ramp */
    record Profile(double base, double speed, double acceleration) {
        double distanceBetween(double one, double other) {
            return Math.abs(one * one - other * other) / (2 * acceleration);
        }
    }

    double direction() {
        return Math.signum(to - from);
    }

    /** A short move turns back to the base speed before it has reached the full one. */
    private double peak() {
        double reachable =
                profile.acceleration * Math.abs(to - from) + (entry * entry + profile.base * profile.base) / 2;
        return Math.min(profile.speed, Math.sqrt(reachable));
    }

    private double rampTime(double speed) {
        return Math.abs(peak() - speed) / profile.acceleration;
    }

    double secondsLeft(long now) {
        double ramps = profile.distanceBetween(entry, peak()) + profile.distanceBetween(peak(), profile.base);
        double cruise = Math.max(0, Math.abs(to - from) - ramps) / peak();
        double left = rampTime(entry) + cruise + rampTime(profile.base) - elapsed(now);
        return left > INSTANT ? left : 0;
    }

    double speedAt(long now) {
        if (elapsed(now) < rampTime(entry)) {
            return entry + Math.copySign(profile.acceleration * elapsed(now), peak() - entry);
        }
        return Math.min(peak(), profile.base + profile.acceleration * secondsLeft(now));
    }

    double positionAt(long now) {
        double speed = speedAt(now);
        if (secondsLeft(now) <= rampTime(profile.base)) {
            return to - direction() * profile.distanceBetween(speed, profile.base);
        }
        double cruise = peak() * Math.max(0, elapsed(now) - rampTime(entry));
        return from + direction() * (profile.distanceBetween(entry, speed) + cruise);
    }

    /** The way that the axis would still go if it began to stop now. */
    double stoppingDistance(long now) {
        return profile.distanceBetween(speedAt(now), profile.base);
    }

    private double elapsed(long now) {
        return (double) (now - start) / 1e9;
    }
}

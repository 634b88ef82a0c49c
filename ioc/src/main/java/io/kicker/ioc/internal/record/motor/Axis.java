package io.kicker.ioc.internal.record.motor;

import io.kicker.ioc.internal.record.motor.Motion.Profile;
import io.kicker.ioc.time.Clock;
import org.jspecify.annotations.Nullable;

/** A simulated mechanism with limit switches, in steps. Its record's lock guards it. */
final class Axis {
    /** A distance that is only a rounding error. */
    private static final double NEGLIGIBLE = 1e-9;

    /** Where the switches are, and where the axis is at first. */
    record Travel(double low, double high, double home, double start) {
        static final Travel ENDLESS = new Travel(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0, 0);
    }

    private final Clock clock;
    private final Travel travel;

    /** How far the count of steps has been redefined. The switches stay where they are. */
    private double offset;

    private double position;
    private @Nullable Motion motion;
    private long now;

    Axis(Travel travel, Clock clock) {
        this.travel = travel;
        this.clock = clock;
        redefine(travel.start);
    }

    /** Catches up with the clock. All other methods speak of the last such moment. */
    void update() {
        now = clock.nanoTime();
        if (motion != null) {
            double direction = motion.direction();
            position = motion.positionAt(now);
            if (isAtSwitch(direction)) {
                position = offset + (direction > 0 ? travel.high : travel.low);
                motion = null;
            } else if (motion.secondsLeft(now) == 0) {
                motion = null;
            }
        }
    }

    double position() {
        return position;
    }

    boolean isMoving() {
        return motion != null;
    }

    /** 1 or -1, and 0 at rest. */
    double direction() {
        return motion == null ? 0 : motion.direction();
    }

    double velocity() {
        return motion == null ? 0 : direction() * motion.speedAt(now);
    }

    double secondsLeft() {
        return motion == null ? 0 : motion.secondsLeft(now);
    }

    boolean isAtSwitch(double direction) {
        return direction > 0 ? position >= travel.high + offset : position <= travel.low + offset;
    }

    /** An axis without switches has its home wherever its count is 0. */
    double home() {
        return travel.equals(Travel.ENDLESS) ? 0 : travel.home + offset;
    }

    void redefine(double steps) {
        motion = null;
        offset += steps - position;
        position = steps;
    }

    /** Heads for a target. If it cannot stop before that, it only stops, and must then be asked again. */
    void approach(double target, Profile profile) {
        if (motion == null) {
            start(target, profile.base(), profile);
        } else if (motion.to() != target) {
            double entry = Math.max(motion.speedAt(now), profile.base());
            if ((target - position) * motion.direction() < profile.distanceBetween(entry, profile.base())) {
                brake();
            } else {
                start(target, entry, profile);
            }
        }
    }

    void brake() {
        if (motion != null) {
            start(position + motion.direction() * motion.stoppingDistance(now), motion.speedAt(now), motion.profile());
        }
    }

    /** Stops without a ramp. */
    void halt() {
        motion = null;
    }

    private void start(double to, double entry, Profile profile) {
        motion = Math.abs(to - position) > NEGLIGIBLE ? new Motion(position, to, entry, profile, now) : null;
    }
}

package io.kicker.ioc.time;

import io.kicker.pvdata.TimeStamps;
import java.time.Instant;

/** The system's time, or time that has run some times as fast since it was the same. */
record Pace(double speed, long origin, long epochOrigin) {
    private static final TimeOfDay SYSTEM = new TimeOfDay();

    static Pace of(double speed) {
        if (!(speed > 0 && Double.isFinite(speed))) {
            throw new IllegalArgumentException("a clock's speed must be positive, not " + speed);
        }
        return new Pace(speed, System.nanoTime(), TimeStamps.toNanos(Instant.now()));
    }

    long nanoTime() {
        long now = System.nanoTime();
        return speed == 1 ? now : origin + (long) ((double) (now - origin) * speed);
    }

    long epochNanos() {
        return speed == 1 ? SYSTEM.epochNanos() : epochOrigin + (nanoTime() - origin);
    }

    /** How long an interval of this time really takes. */
    long realNanos(long nanos) {
        return (long) Math.ceil((double) nanos / speed);
    }
}

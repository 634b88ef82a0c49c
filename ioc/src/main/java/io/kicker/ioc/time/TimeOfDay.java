package io.kicker.ioc.time;

import java.time.Instant;
import java.util.function.LongSupplier;

/**
 * The system's time of day, for any thread. Reading it takes a call into the JVM, which {@link System#nanoTime} does not,
 * so the stamps that closely follow a reading are counted on from it. They are never later than the true time.
 */
final class TimeOfDay {
    /** For how long a reading is counted on from, and so how late a step of the system's time can show. */
    private static final long VALID_NANOS = 100_000;

    /** A reading that takes longer says too little about when it was made. */
    private static final long LONGEST_READING_NANOS = 250;

    private final LongSupplier system;
    private final LongSupplier nanoTime;
    private volatile long offset;
    private volatile long validUntil;

    TimeOfDay() {
        this(TimeOfDay::readSystem, System::nanoTime);
    }

    TimeOfDay(LongSupplier system, LongSupplier nanoTime) {
        this.system = system;
        this.nanoTime = nanoTime;
        validUntil = nanoTime.getAsLong();
    }

    long epochNanos() {
        long now = nanoTime.getAsLong();
        return now - validUntil < 0 ? now + offset : read(now);
    }

    private long read(long before) {
        long time = system.getAsLong();
        long after = nanoTime.getAsLong();
        // A coarse clock gives round numbers. Its next reading could be earlier than what was counted on from this one.
        if (after - before <= LONGEST_READING_NANOS && time % 100 != 0) {
            offset = time - after;
            validUntil = after + VALID_NANOS;
        }
        return time;
    }

    private static long readSystem() {
        Instant now = Instant.now();
        return now.getEpochSecond() * 1_000_000_000L + now.getNano();
    }
}

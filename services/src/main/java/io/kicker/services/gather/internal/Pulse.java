package io.kicker.services.gather.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The readings that belong together. It is guarded by its {@link PulseAssembler}. */
final class Pulse {
    /** By member. */
    final Map<Integer, MemberReading> readings = new HashMap<>();

    /** Completes when it waits for no more members. */
    final CompletableFuture<Void> ended = new CompletableFuture<>();

    /** When it stops waiting, by the IOC's clock. */
    final long deadline;

    /** Whether it began after the watching did, rather than being among the members' first readings. */
    final boolean isNew;

    /** The members before this one are known not to hold it up. */
    int awaited;

    private long lowestKey = Long.MAX_VALUE;
    private long highestKey = Long.MIN_VALUE;
    private long epochNanos = Long.MAX_VALUE;

    Pulse(long deadline, boolean isNew) {
        this.deadline = deadline;
        this.isNew = isNew;
    }

    void add(int member, long key, MemberReading reading) {
        readings.put(member, reading);
        lowestKey = Math.min(lowestKey, key);
        highestKey = Math.max(highestKey, key);
        if (reading.hasTime()) {
            epochNanos = Math.min(epochNanos, reading.epochNanos());
        }
    }

    /** How far apart its keys would be with one more. */
    long widthWith(long key) {
        long width = Math.max(highestKey, key) - Math.min(lowestKey, key);
        return width < 0 ? Long.MAX_VALUE : width;
    }

    long key() {
        return lowestKey;
    }

    /** The earliest of its time stamps; the greatest long if it has none. */
    long epochNanos() {
        return epochNanos;
    }

    int size() {
        return readings.size();
    }
}

package io.kicker.cli.internal.ioc;

/** Follows how much of the heap is in use, from one collection on, and tells when the next would be worth its cost. */
final class HeapUse {
    static final long LOOK_MILLIS = 250;

    /** Within the heap that the launcher starts with, the collector is left to itself. */
    private static final long MODEST_BYTES = 160 << 20;

    private static final long BURST_BYTES = 24 << 20;
    private static final long RESTING_BYTES = 8 << 20;
    private static final long RESTING_LOOKS = 10_000 / LOOK_MILLIS;

    /** The least that was seen, which is the best guess at what is alive. */
    private long least;

    private long latest;
    private boolean burst;
    private long restingAt;
    private long restingLooks;

    HeapUse(long usedBytes) {
        least = usedBytes;
        latest = usedBytes;
        restingAt = usedBytes;
    }

    void see(long usedBytes) {
        latest = usedBytes;
        least = Math.min(least, usedBytes);
        burst |= usedBytes - least >= BURST_BYTES;
        if (Math.abs(usedBytes - restingAt) <= RESTING_BYTES) {
            restingLooks++;
        } else {
            restingAt = usedBytes;
            restingLooks = 0;
        }
    }

    /** Whether it has grown by half. */
    boolean isSwollen() {
        return latest > Math.max(MODEST_BYTES, least + least / 2);
    }

    boolean restsAfterBurst() {
        return burst && restingLooks >= RESTING_LOOKS;
    }
}

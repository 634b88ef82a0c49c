package io.kicker.cli.internal.ioc;

/** Tells, from regular looks at the heap, when its use has risen well above an earlier level and then come to rest. */
final class HeapBurst {
    private static final long RISE_BYTES = 24 << 20;
    private static final long RESTING_BYTES = 2 << 20;
    private static final int RESTING_LOOKS = 5;

    private final long level;
    private long last;
    private boolean risen;
    private int restingLooks;

    HeapBurst(long level) {
        this.level = level;
        last = level;
    }

    boolean isOver(long usedBytes) {
        risen |= usedBytes - level >= RISE_BYTES;
        restingLooks = Math.abs(usedBytes - last) <= RESTING_BYTES ? restingLooks + 1 : 0;
        last = usedBytes;
        return risen && restingLooks >= RESTING_LOOKS;
    }
}

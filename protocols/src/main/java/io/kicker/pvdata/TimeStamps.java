package io.kicker.pvdata;

import java.time.Instant;

/** The standard {@code time_t}, and its conversion to and from Java's times. */
public final class TimeStamps {
    public static final StructureType TYPE = StructureType.builder("time_t")
            .add("secondsPastEpoch", ScalarType.LONG)
            .add("nanoseconds", ScalarType.INT)
            .add("userTag", ScalarType.INT)
            .build();

    /** The start of 1990, from which EPICS counts. It is also the stamp of a record that was never processed. */
    public static final Instant EPICS_EPOCH = Instant.ofEpochSecond(631_152_000L);

    private static final long NANOS_PER_SECOND = 1_000_000_000L;
    private static final long MOST_SECONDS = Long.MAX_VALUE / NANOS_PER_SECOND - 3;

    private TimeStamps() {}

    public static Structure toStructure(Instant time) {
        return TYPE.create(time.getEpochSecond(), time.getNano(), 0);
    }

    /** Reads a {@code time_t}. Times are kept within the years 1678 to 2262, which {@link #toNanos} can express. */
    public static Instant from(Structure stamp) {
        long seconds = stamp.integerOrZero("secondsPastEpoch");
        int nanoseconds = (int) stamp.integerOrZero("nanoseconds");
        return Instant.ofEpochSecond(clamp(seconds), nanoseconds);
    }

    /** Nanoseconds since 1970. */
    public static long toNanos(Instant time) {
        return clamp(time.getEpochSecond()) * NANOS_PER_SECOND + time.getNano();
    }

    private static long clamp(long seconds) {
        return Math.max(-MOST_SECONDS, Math.min(MOST_SECONDS, seconds));
    }
}

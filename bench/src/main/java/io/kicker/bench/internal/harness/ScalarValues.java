package io.kicker.bench.internal.harness;

import io.kicker.client.Batch;
import io.kicker.client.Result;
import java.util.AbstractList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntToDoubleFunction;

/** Values for a batch of scalar records: each record's is its own, and no trial repeats another's. */
public final class ScalarValues {
    /** A power of two above the most channels, so that the values are exact. */
    private static final double STEP = 1.0 / (1 << 14);

    private ScalarValues() {}

    /** Where to start counting. */
    public static long firstStamp() {
        return ThreadLocalRandom.current().nextLong(1, 1L << 32);
    }

    public static double value(long stamp, int channel) {
        return stamp + channel * STEP;
    }

    public static List<Double> values(long stamp, int channels) {
        return new AbstractList<>() {
            @Override
            public Double get(int channel) {
                return value(stamp, channel);
            }

            @Override
            public int size() {
                return channels;
            }
        };
    }

    public static void write(Batch batch, long stamp) {
        batch.put(values(stamp, batch.names().size()), Harness.WRITE_AND_WAIT).forEach(Result::check);
    }

    /** Reads all, and checks that they hold what was written. */
    public static void read(Batch batch, long stamp) {
        read(batch, channel -> value(stamp, channel));
    }

    public static void read(Batch batch, IntToDoubleFunction expected) {
        List<Result> results = batch.get(Harness.READ);
        for (int i = 0; i < results.size(); i++) {
            Result result = results.get(i);
            WrongReply.check(result.name(), result.value().asDouble(), expected.applyAsDouble(i));
        }
    }
}

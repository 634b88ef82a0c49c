package io.kicker.bench.internal.harness;

import io.kicker.bench.internal.result.RowMetric;
import java.util.function.ObjDoubleConsumer;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** The distribution of one iteration's latencies. Any thread may add to it. */
public final class Latencies {
    private static final long LONGEST_NANOS = 600_000_000_000L;

    private final Recorder recorder = new Recorder(LONGEST_NANOS, 2);

    public void reset() {
        recorder.reset();
    }

    /** Adds the time since a reading of {@link System#nanoTime}. */
    public void addSince(long start) {
        recorder.recordValue(Math.max(0, Math.min(LONGEST_NANOS, System.nanoTime() - start)));
    }

    /** Hands over each percentile, in microseconds. */
    public void report(ObjDoubleConsumer<RowMetric> figures) {
        Histogram seen = recorder.getIntervalHistogram();
        figures.accept(RowMetric.MEDIAN, seen.getValueAtPercentile(50) / 1e3);
        figures.accept(RowMetric.P90, seen.getValueAtPercentile(90) / 1e3);
        figures.accept(RowMetric.P99, seen.getValueAtPercentile(99) / 1e3);
        if (seen.getTotalCount() >= 1000) {
            figures.accept(RowMetric.P999, seen.getValueAtPercentile(99.9) / 1e3);
        }
        figures.accept(RowMetric.LONGEST, seen.getMaxValue() / 1e3);
    }
}

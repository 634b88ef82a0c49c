package io.kicker.bench.internal.harness;

import io.kicker.bench.internal.result.RowMetric;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** A benchmark of something that takes too long to repeat within a turn. It times itself, and notes its figures. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 5)
public abstract class SingleShotHarness extends Harness {
    /** Notes the time since a reading of {@link System#nanoTime}, and the rate of so many operations in it. */
    protected final void noteTimeSince(long start, long operations) {
        noteTime((System.nanoTime() - start) / 1e9, operations);
    }

    protected final void noteTime(double seconds, long operations) {
        note(RowMetric.ELAPSED, 1e3 * seconds);
        note(RowMetric.RATE, operations / seconds);
    }
}

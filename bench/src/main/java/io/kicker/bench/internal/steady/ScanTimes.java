package io.kicker.bench.internal.steady;

import io.kicker.bench.internal.harness.Harness;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.result.RowMetric;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjDoubleConsumer;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The time stamps of a record that counts its scans, and what they say of its jitter. Any thread may add to it. */
final class ScanTimes {
    static final RowMetric WORST = new RowMetric("jitterWorstMillis", "worst ms");
    static final RowMetric MEDIAN = new RowMetric("jitterMedianMillis", "median ms");
    static final RowMetric MISSED = new RowMetric("percentMissed", "% missed");

    private static final double PERIOD_MILLIS = 100;

    private final List<Scan> scans = new ArrayList<>();

    private record Scan(double count, Instant time) {
        double millisSince(Scan earlier) {
            return Duration.between(earlier.time, time).toNanos() / 1e6;
        }
    }

    synchronized void add(double count, Instant time) {
        // A record that has not been scanned yet has no time.
        if (count > 0 && (scans.isEmpty() || count > scans.get(scans.size() - 1).count())) {
            scans.add(new Scan(count, time));
            notifyAll();
        }
    }

    /** Waits for one more scan, so that a stall which is going on is seen to its end. */
    synchronized void awaitNext() throws InterruptedException {
        long deadline = System.nanoTime() + Harness.TIMEOUT.toNanos();
        for (int before = scans.size(); scans.size() == before; ) {
            if (deadline - System.nanoTime() <= 0) {
                throw new WrongReply(SteadyIoc.CLOCK + " was not scanned for " + Harness.TIMEOUT.toSeconds() + " s");
            }
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    /** There must have been two scans. An update that the server left out is not a missed scan, since the count shows it. */
    synchronized void report(ObjDoubleConsumer<RowMetric> figures) {
        var jitter = new DescriptiveStatistics();
        for (int i = 1; i < scans.size(); i++) {
            double periods = scans.get(i).count() - scans.get(i - 1).count();
            jitter.addValue(Math.abs(scans.get(i).millisSince(scans.get(i - 1)) - periods * PERIOD_MILLIS));
        }
        Scan first = scans.get(0);
        Scan last = scans.get(scans.size() - 1);
        double made = last.count() - first.count();
        double due = Math.max(made, Math.rint(last.millisSince(first) / PERIOD_MILLIS));
        figures.accept(WORST, jitter.getMax());
        figures.accept(MEDIAN, jitter.getPercentile(50));
        figures.accept(MISSED, 100 * (due - made) / due);
    }
}

package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.harness.Latencies;
import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.harness.Subscribers;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.client.Batch;
import io.kicker.client.Result;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How many updates reach a server's subscribers, and how late, while another client writes to the records on a fixed
 * schedule? Latency runs from when a write was due, not from when it was sent, so a server that holds the writer up
 * is charged for that too. The score counts writes, and {@code :operations} counts updates delivered.
 *
 * <pre>java -jar benchmarks.jar MonitorBenchmark -p subscribers=4 -p records=1 -p elements=10000</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class MonitorBenchmark extends ProtocolHarness {
    static final RowMetric DELIVERED = new RowMetric("percentDelivered", "% delivered");

    /** Each has a connection of its own, and a monitor on every record. */
    @Param({"1", "4", "16"})
    public int subscribers;

    /** Up to 10,000 scalars, or 10 arrays. */
    @Param("50")
    public int records;

    /** Doubles in each record. */
    @Param("1")
    public int elements;

    /** How often a second all the records are written; 0 for as often as the server takes. */
    @Param("200")
    public int hertz;

    private final long firstStamp = ScalarValues.firstStamp();
    private final Latencies latencies = new Latencies();
    private Subscribers monitors;
    private Batch written;
    private long stamp = firstStamp;
    private long updatesBefore;
    private long tallied;
    private volatile Schedule schedule;

    /** Writes are due at even steps from the start of an iteration. */
    private record Schedule(long start, long stampBefore, long periodNanos) {
        long due(long stamp) {
            return start + (stamp - stampBefore) * periodNanos;
        }
    }

    @Override
    protected void prepare() throws InterruptedException {
        List<String> names = elements == 1
                ? BenchDatabase.outputs(records)
                : BenchDatabase.waveforms(elements).subList(0, records);
        written = connect(names);
        write();
        monitors = new Subscribers(firstStamp, elements, hertz == 0 ? arrived -> {} : this::recordLatency);
        for (int i = 0; i < subscribers; i++) {
            monitors.subscribe(connect(names));
        }
    }

    private void recordLatency(long arrived) {
        latencies.addSince(schedule.due(arrived));
    }

    @Override
    protected void begin() {
        latencies.reset();
        updatesBefore = monitors.updates();
        tallied = updatesBefore;
        schedule = new Schedule(System.nanoTime(), stamp, hertz == 0 ? 0 : 1_000_000_000L / hertz);
    }

    @Benchmark
    public void deliver(OperationCount counted) {
        long due = schedule.due(++stamp);
        for (long early = due - System.nanoTime(); early > 0; early = due - System.nanoTime()) {
            LockSupport.parkNanos(early);
        }
        monitors.expect(stamp, subscribers * records);
        write();
        long updates = monitors.updates();
        counted.operations += updates - tallied;
        tallied = updates;
    }

    private void write() {
        List<Double> values = ScalarValues.values(stamp, records);
        written.put(elements == 1 ? values : values.stream().map(this::filled).toList(), WRITE_AND_WAIT)
                .forEach(Result::check);
    }

    private double[] filled(double value) {
        var array = new double[elements];
        Arrays.fill(array, value);
        return array;
    }

    @Override
    protected void end() throws InterruptedException {
        long elapsed = System.nanoTime() - schedule.start();
        monitors.awaitNewest();
        long writes = stamp - schedule.stampBefore();
        // Writes that were due and never sent count as offered, so a server cannot gain by stalling the writer.
        long offered = hertz == 0 ? writes : Math.max(writes, elapsed / schedule.periodNanos() - 1);
        double deliveredPerWrite = (double) (monitors.updates() - updatesBefore) / offered;
        note(DELIVERED, 100 * deliveredPerWrite / (subscribers * records));
        // The count misses the last write's updates, which may be all that a short turn has.
        if (hertz == 0) {
            note(RowMetric.RATE, deliveredPerWrite * writes / ((System.nanoTime() - schedule.start()) / 1e9));
        } else {
            note(RowMetric.RATE, deliveredPerWrite * hertz);
            latencies.report(this::note);
        }
    }
}

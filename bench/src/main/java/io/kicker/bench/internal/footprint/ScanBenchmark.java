package io.kicker.bench.internal.footprint;

import io.kicker.bench.internal.harness.CpuClock;
import io.kicker.bench.internal.harness.LastRecord;
import io.kicker.bench.internal.harness.SingleShotHarness;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How much CPU time does an IOC use to scan many calc records ten times a second? The time for each record is by the
 * scans that were made, so an IOC that falls behind gains nothing.
 *
 * <pre>java -jar benchmarks.jar ScanBenchmark -p "server=softIocPVA,kicker ioc"</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class ScanBenchmark extends SingleShotHarness {
    static final RowMetric SCANS = new RowMetric("scanRate", "scans/s");

    private static final long POLL_MILLIS = 10;

    @Param("100000")
    public int records;

    /** How many scans are measured, after twice as many that are not. */
    @Param("20")
    public int scans;

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return super.ownServer(servers).unstarted();
    }

    @Benchmark
    public void scan() throws IOException, InterruptedException {
        Workspace workspace = program().workspace();
        Path database = workspace.file("scanned-" + records + ".db", BenchDatabase.scanned(records));
        try (RunningServer ioc = workspace.startIoc(program().command(), database);
                var last = new LastRecord(ioc, records)) {
            double before = await(last, last.read() + 2 * scans);
            var cpu = new CpuClock(ioc.processes());
            long start = System.nanoTime();
            double made = await(last, before + scans) - before;
            double used = cpu.seconds();
            double seconds = (System.nanoTime() - start) / 1e9;
            note(RowMetric.SERVER_CPU, 1e6 * used / made / records);
            note(IdleBenchmark.LOAD, 100 * used / seconds);
            note(SCANS, made / seconds);
        }
    }

    /** Waits for the count of scans to reach a goal, and returns it. */
    private static double await(LastRecord counter, double goal) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + RunningServer.CHILD_START.toNanos() / 4;
        for (double count = counter.read(); ; count = counter.read()) {
            if (count >= goal) {
                return count;
            } else if (System.nanoTime() - deadline > 0) {
                throw new WrongReply("the last record has been scanned " + count + " times, not " + goal);
            }
            Thread.sleep(POLL_MILLIS);
        }
    }
}

package io.kicker.bench.internal.workload;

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
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * How many single gets a second does an IOC serve in its first second, and how many after two?
 *
 * <pre>java -jar benchmarks.jar FirstGetsBenchmark -p "server=softIocPVA,kicker ioc"</pre>
 */
public class FirstGetsBenchmark extends SingleShotHarness {
    static final RowMetric FIRST_SECOND = new RowMetric("firstSecondRate", "ops/s in the first second");

    private static final int RECORDS = 10;

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return super.ownServer(servers).unstarted();
    }

    @Benchmark
    public void get() throws IOException {
        Workspace workspace = program().workspace();
        Path database = workspace.file("small.db", BenchDatabase.passive(RECORDS));
        try (RunningServer ioc = workspace.startIoc(program().command(), database);
                var last = new LastRecord(ioc, RECORDS)) {
            if (ioc.placement().isPinned()) {
                last.spin();
            }
            note(FIRST_SECOND, rate(last, Duration.ofSeconds(1)));
            rate(last, Duration.ofSeconds(1));
            note(RowMetric.RATE, rate(last, Duration.ofMillis(500)));
        }
    }

    private static double rate(LastRecord record, Duration time) throws IOException {
        long start = System.nanoTime();
        long gets = 0;
        for (; System.nanoTime() - start < time.toNanos(); gets++) {
            WrongReply.check("the last record", record.read(), RECORDS - 1);
        }
        return 1e9 * gets / (System.nanoTime() - start);
    }
}

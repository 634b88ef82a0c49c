package io.kicker.bench.internal.memory;

import io.kicker.bench.internal.harness.LastRecord;
import io.kicker.bench.internal.harness.ProcessUsage;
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
import java.util.ArrayList;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * What does each of many small IOCs cost the host that starts them all at once?
 *
 * <pre>java -jar benchmarks.jar SmallIocsBenchmark -p "server=softIocPVA,kicker ioc"</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class SmallIocsBenchmark extends SingleShotHarness {
    static final RowMetric PROPORTIONAL = new RowMetric("proportionalMegabytes", "MB proportional");
    static final RowMetric CPU = new RowMetric("startCpuMillis", "ms of CPU");

    private static final int RECORDS = 10;

    /** An IOC may answer before it has finished starting. */
    private static final Duration SETTLING = Duration.ofSeconds(1);

    @Param("20")
    public int iocs;

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return super.ownServer(servers).unstarted();
    }

    @Benchmark
    public void start() throws IOException, InterruptedException {
        Workspace workspace = program().workspace();
        Path database = workspace.file("small.db", BenchDatabase.passive(RECORDS));
        var all = new ArrayList<RunningServer>();
        try {
            long start = System.nanoTime();
            while (all.size() < iocs) {
                all.add(workspace.startIoc(program().command(), database));
            }
            for (RunningServer ioc : all) {
                try (var last = new LastRecord(ioc, RECORDS)) {
                    WrongReply.check("the last record", last.read(), RECORDS - 1);
                }
            }
            note(RowMetric.ELAPSED, (System.nanoTime() - start) / 1e6);
            Thread.sleep(SETTLING.toMillis());
            all.forEach(RunningServer::checkAlive);
            var usage = new ProcessUsage(
                    all.stream().flatMap(ioc -> ioc.processes().stream()).toList());
            note(ProcessUsage.RESIDENT, usage.residentMegabytes() / iocs);
            note(PROPORTIONAL, usage.proportionalMegabytes() / iocs);
            note(CPU, usage.cpuMillis() / iocs);
        } finally {
            all.forEach(RunningServer::close);
        }
    }
}

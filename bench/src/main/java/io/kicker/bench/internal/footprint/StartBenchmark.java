package io.kicker.bench.internal.footprint;

import io.kicker.bench.internal.harness.LastRecord;
import io.kicker.bench.internal.harness.ProcessUsage;
import io.kicker.bench.internal.harness.SingleShotHarness;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How long after its command is given does an IOC serve its last record, and how much memory does it then hold?
 *
 * <pre>java -jar benchmarks.jar StartBenchmark -p "server=softIocPVA,kicker ioc"</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class StartBenchmark extends SingleShotHarness {

    @Param({"10", "100000"})
    public int records;

    private Path database;

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return super.ownServer(servers).unstarted();
    }

    @Override
    protected void prepare() throws IOException {
        database = program().workspace().file("passive-" + records + ".db", BenchDatabase.passive(records));
    }

    @Benchmark
    public void start() throws IOException {
        long start = System.nanoTime();
        try (RunningServer ioc = program().workspace().startIoc(program().command(), database);
                var last = new LastRecord(ioc, records)) {
            WrongReply.check("the last record", last.read(), records - 1);
            noteTimeSince(start, records);
            if (ProcessUsage.isKnown()) {
                note(ProcessUsage.RESIDENT, new ProcessUsage(ioc.processes()).residentMegabytes());
            }
        }
    }
}

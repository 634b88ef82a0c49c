package io.kicker.bench.internal.steady;

import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
import java.io.IOException;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How well does a 0.1 s scan keep time in the first seconds of an IOC?
 *
 * <pre>java -jar benchmarks.jar FirstScansBenchmark -p "server=softIocPVA,kicker ioc"</pre>
 */
public class FirstScansBenchmark extends WatchingHarness {
    @Param("3")
    public int seconds;

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return super.ownServer(servers).unstarted();
    }

    @Benchmark
    public void watchStart() throws IOException, InterruptedException {
        Workspace workspace = program().workspace();
        try (RunningServer ioc =
                workspace.startIoc(program().command(), workspace.file("clock.db", SteadyIoc.clock()))) {
            ioc.awaitCa(SteadyIoc.CLOCK);
            watch(ioc, Duration.ofSeconds(seconds), () -> {}, () -> true);
        }
    }
}

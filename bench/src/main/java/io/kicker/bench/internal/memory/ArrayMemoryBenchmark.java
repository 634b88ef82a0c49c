package io.kicker.bench.internal.memory;

import io.kicker.bench.internal.harness.ProcessUsage;
import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.harness.SingleShotHarness;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.channel.Protocol;
import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.Result;
import io.kicker.pvdata.Array;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How much memory does an IOC hold at the peak of traffic in 8 MB arrays, and how much after a quiet time?
 *
 * <pre>java -jar benchmarks.jar ArrayMemoryBenchmark -i 1 -p "server=softIocPVA,kicker ioc"</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class ArrayMemoryBenchmark extends SingleShotHarness {
    static final RowMetric AT_START = new RowMetric("startMegabytes", "MB at the start");

    private static final int ELEMENTS = 1_000_000;
    private static final Duration TRAFFIC = Duration.ofSeconds(1);

    @Param("60")
    public int quietSeconds;

    /** IOCs that have had their traffic, and are having their quiet time while other turns go on. */
    private static final class QuietIocs {
        final Queue<CompletableFuture<Double>> megabytes = new ArrayDeque<>();
    }

    static MeasuredServer serverFor(MeasuredServer ioc) {
        MeasuredServer unstarted = ioc.unstarted();
        return new MeasuredServer(
                ioc.name(), workspace -> workspace.target(unstarted).withDetail(new QuietIocs()));
    }

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return serverFor(super.ownServer(servers));
    }

    @Benchmark
    public void peak() throws IOException {
        note(ProcessUsage.RESIDENT, loadAndLeave());
    }

    /** Takes over an IOC from {@link #peak}, if that has left one. */
    @Benchmark
    public void after() throws IOException {
        if (quiet().isEmpty()) {
            loadAndLeave();
        }
        note(ProcessUsage.RESIDENT, quiet().remove().join());
    }

    private Queue<CompletableFuture<Double>> quiet() {
        return target().detail(QuietIocs.class).orElseThrow().megabytes;
    }

    /** Returns the peak. The workspace ends the IOC if the traffic fails. */
    private double loadAndLeave() throws IOException {
        Workspace workspace = program().workspace();
        List<String> names = BenchDatabase.waveforms(ELEMENTS);
        RunningServer ioc = workspace
                .startIoc(program().command(), workspace.file("arrays.db", BenchDatabase.waveformRecords(ELEMENTS)))
                .awaitChannel(names.get(names.size() - 1), Protocol.CA, Protocol.PVA);
        var usage = new ProcessUsage(ioc.processes());
        note(AT_START, usage.residentMegabytes());
        for (Protocol protocol : List.of(Protocol.CA, Protocol.PVA)) {
            if (ioc.serves(protocol)) {
                writeAndRead(ioc, RunningServer.over(protocol, names));
            }
        }
        double peak = usage.peakMegabytes();
        quiet().add(CompletableFuture.supplyAsync(
                () -> {
                    try (ioc) {
                        ioc.checkAlive();
                        return usage.residentMegabytes();
                    }
                },
                CompletableFuture.delayedExecutor(quietSeconds, TimeUnit.SECONDS)));
        return peak;
    }

    private static void writeAndRead(RunningServer ioc, List<String> names) {
        var elements = new double[ELEMENTS];
        try (Client client = Client.builder(ioc.network()).timeout(TIMEOUT).build()) {
            Batch waveforms = client.batch(names);
            long end = System.nanoTime() + TRAFFIC.toNanos();
            do {
                double stamp = (double) ScalarValues.firstStamp();
                Arrays.fill(elements, stamp);
                waveforms
                        .put(Collections.nCopies(names.size(), elements), WRITE_AND_WAIT)
                        .forEach(Result::check);
                for (Result result : waveforms.get(READ)) {
                    Array array = result.value().asArray();
                    WrongReply.check(result.name() + "'s length", array.length(), ELEMENTS);
                    WrongReply.check(result.name(), array.getDouble(ELEMENTS - 1), stamp);
                }
            } while (System.nanoTime() - end < 0);
        }
    }
}

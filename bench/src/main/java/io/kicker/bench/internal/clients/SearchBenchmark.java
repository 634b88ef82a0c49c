package io.kicker.bench.internal.clients;

import io.kicker.bench.internal.harness.SingleShotHarness;
import io.kicker.bench.internal.harness.Unavailable;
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
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How long does a new client take to find and connect many PVs by UDP search? With {@code halfMissing}, every second
 * name is one that no server has, and the time is until the others are connected. A client that has not finished in
 * {@code limitSeconds} is stopped, and has the rate of what it has connected.
 *
 * <pre>java -jar benchmarks.jar SearchBenchmark -p server=softIocPVA</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class SearchBenchmark extends SingleShotHarness {
    static final RowMetric CONNECTED = new RowMetric("percentConnected", "% connected");

    /** A client and its protocol. */
    public enum Searcher {
        KICKER_CA("Kicker over CA", Protocol.CA),
        LIBCA("libca over CA", Protocol.CA),
        KICKER_PVA("Kicker over PVA", Protocol.PVA);

        final String label;
        private final Protocol protocol;

        Searcher(String label, Protocol protocol) {
            this.label = label;
            this.protocol = protocol;
        }
    }

    @Param
    public Searcher searcher;

    @Param("100000")
    public int names;

    @Param({"false", "true"})
    public boolean halfMissing;

    @Param("10")
    public int limitSeconds;

    /** The server with a record for every name. Its detail is the workspace. */
    static MeasuredServer withRecords(MeasuredServer ioc, int records) {
        return new MeasuredServer(ioc.name(), workspace -> {
            if (ioc.command().isEmpty()) {
                throw new Unavailable("this test must start the server, so it cannot use a remote one");
            }
            return workspace
                    .startIoc(ioc.command(), workspace.file("searched.db", BenchDatabase.passive(records)))
                    .awaitChannel(BenchDatabase.numbered(records - 1), Protocol.CA, Protocol.PVA)
                    .withDetail(workspace);
        });
    }

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return withRecords(super.ownServer(servers), names);
    }

    @Benchmark
    public void search() throws IOException {
        require(searcher.protocol);
        List<String> all = IntStream.range(0, names)
                .mapToObj(i -> BenchDatabase.numbered(i) + (exists(i) ? "" : Libca.MISSING))
                .toList();
        Duration limit = Duration.ofSeconds(limitSeconds);
        SearchTime search = searcher == Searcher.LIBCA
                ? Libca.search(all, target().detail(Workspace.class).orElseThrow(), target().network(), limit)
                : searchWithKicker(all, limit);
        if (search.connected() == 0) {
            throw new IllegalStateException("no PV was connected in " + limitSeconds + " s");
        }
        noteTime(search.seconds(), search.connected());
        long existing = IntStream.range(0, names).filter(this::exists).count();
        note(CONNECTED, 100.0 * search.connected() / existing);
    }

    private boolean exists(int number) {
        return !halfMissing || number % 2 == 0;
    }

    private SearchTime searchWithKicker(List<String> bare, Duration limit) {
        List<String> all = RunningServer.over(searcher.protocol, bare);
        List<String> present =
                all.stream().filter(name -> !name.endsWith(Libca.MISSING)).toList();
        long start = System.nanoTime();
        try (Client client = Client.builder(target().network()).timeout(limit).build()) {
            Batch everything = client.batch(all);
            // Batches share their channels, so a second one only picks those to wait for.
            List<Result> results = (halfMissing ? client.batch(present) : everything).connect();
            double seconds = (System.nanoTime() - start) / 1e9;
            return new SearchTime(results.stream().filter(Result::isOk).count(), seconds);
        }
    }
}

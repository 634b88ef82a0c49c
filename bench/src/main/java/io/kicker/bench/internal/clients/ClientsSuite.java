package io.kicker.bench.internal.clients;

import io.kicker.bench.internal.clients.ClientsBenchmark.Library;
import io.kicker.bench.internal.clients.SearchBenchmark.Searcher;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Kicker's client beside the others, against one server. */
public final class ClientsSuite extends Suite {
    private static final String DESCRIPTION = """
            Kicker's client, JCA and core-pva each ask the first server for the value, alarm and time of many ao \
            records at once, and wait for all of them. One operation is one get. Every value is checked. In the \
            searches, a new client finds and connects many PVs over UDP; with half of the names missing, it waits \
            only for the others. A client is stopped after 5 s (3 s in a quick run), and has the rate of what it \
            has connected by then. libca is called from Python, in a process of its own.""";

    private static final String TEST = "get";
    private static final int MANY = 1000;
    private static final String SEARCH = "search";
    private static final String HALF_MISSING = "search-half-missing";

    public ClientsSuite() {
        super("clients", "Clients", DESCRIPTION);
        client("the one that each row names");
        tabulate(
                RowMetric.RATE,
                RowMetric.ELAPSED,
                SearchBenchmark.CONNECTED,
                RowMetric.CLIENT_CPU,
                RowMetric.SERVER_CPU,
                RowMetric.SHARE_OF_LIMIT);
        plot(TEST, "Gets per second", "gets in each batch", RowMetric.RATE);
        plot(TEST, "Client CPU for each get", "gets in each batch", RowMetric.CLIENT_CPU);
        plot(SEARCH, "PVs found and connected per second", "names", RowMetric.RATE);
        plot(HALF_MISSING, "PVs connected per second, with half of the names missing", "names", RowMetric.RATE);
    }

    @Override
    public void plan(Plan plan) {
        // One loader serves every turn, so that the other clients stay as warm as Kicker's.
        var server = new MeasuredServer(plan.firstIoc().name(), workspace -> {
            RunningServer target = workspace.target(plan.firstIoc());
            Optional<Path> peers = plan.servers().peers();
            return peers.isEmpty() ? target : target.withDetail(new PeerLoader(peers.get()));
        });
        for (int channels : plan.quick() ? List.of(1, MANY) : List.of(1, 30, MANY)) {
            Case get = Case.of(TEST, ClientsBenchmark.class, "get")
                    .at("channels", channels)
                    .ofClient();
            for (Library library : Library.values()) {
                plan.add(get.in(library.label).with("library", library), server);
            }
        }
        planSearches(plan);
    }

    private static void planSearches(Plan plan) {
        int names = plan.quick() ? 10_000 : 100_000;
        int limit = plan.quick() ? 3 : 5;
        MeasuredServer server = SearchBenchmark.withRecords(plan.firstIoc(), names);
        for (String test : List.of(SEARCH, HALF_MISSING)) {
            Case search = Case.of(test, SearchBenchmark.class, SEARCH)
                    .at("names", names)
                    .with("halfMissing", test.equals(HALF_MISSING))
                    .with("limitSeconds", limit)
                    .shotOf(limit / 3.0)
                    .inAtMost(plan.quick() ? 3 : 12);
            for (Searcher searcher : Searcher.values()) {
                plan.add(search.in(searcher.label).with("searcher", searcher), server);
            }
        }
    }

    /** Kicker's searches are shots, but they run in this JVM, and the first are several times as slow as the rest. */
    @Override
    public boolean warmsUp(Case measured) {
        return !measured.key().series().equals(Searcher.LIBCA.label);
    }

    /** Three libraries must be compiled, as well as the server. */
    @Override
    public double warmUpShare() {
        return 2;
    }

    @Override
    protected void judge(Findings findings) {
        for (String server : findings.rows().servers()) {
            twice(findings, server, Library.KICKER_CA, Library.JCA);
            twice(findings, server, Library.KICKER_PVA, Library.CORE_PVA);
        }
        for (RowKey key : findings.rows().keys()) {
            if (!key.test().equals(TEST) && key.series().equals(Searcher.KICKER_CA.label)) {
                String when = key.test().equals(SEARCH) ? "every name exists" : "half are missing";
                findings.ratio(key, key.in(Searcher.LIBCA.label), RowMetric.RATE, "rate over libca's when " + when)
                        .atLeast(1, "Kicker's client connects no slower than libca");
            }
        }
    }

    private static void twice(Findings findings, String server, Library own, Library other) {
        var key = new RowKey(TEST, own.label, MANY, server);
        findings.ratio(key, key.in(other.label), RowMetric.RATE, "against " + other.label)
                .atLeast(2, "Kicker's client makes at least twice the batched gets");
    }
}

package io.kicker.bench.internal.clients;

import io.kicker.bench.internal.clients.ClientsBenchmark.Library;
import io.kicker.bench.internal.clients.SearchBenchmark.Searcher;
import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Suite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Kicker's client beside the others, against one server. */
public final class ClientsSuite extends Suite {
    private static final String DESCRIPTION = """
            Kicker's client, JCA and core-pva each ask the first server for the value, alarm and time of many ao \
            records at once, and wait for all of them. One operation is one get. Every value is checked. In the \
            searches, a new client finds and connects many PVs over UDP; with half of the names missing, it waits \
            only for the others. A client is stopped after 10 s (3 s in a quick run), and has the rate of what it \
            has connected by then. libca is called from Python, in a process of its own.""";

    private static final String TEST = "get";
    private static final int MANY = 1000;
    private static final String SEARCH = "search";
    private static final String HALF_MISSING = "search-half-missing";

    public ClientsSuite() {
        super("clients", "Clients", DESCRIPTION);
    }

    @Override
    public List<Case> cases(ServerList servers, boolean quick) {
        MeasuredServer first = servers.iocs().get(0);
        var server = new MeasuredServer(first.name(), workspace -> start(workspace, first, servers));
        var cases = new ArrayList<Case>();
        for (int channels : quick ? List.of(1, MANY) : List.of(1, 30, MANY)) {
            for (Library library : Library.values()) {
                cases.add(Case.of(TEST, library.label(), channels, server, ClientsBenchmark.class, "get")
                        .with("library", library)
                        .with("channels", channels)
                        .ofClient());
            }
        }
        cases.addAll(searches(first, quick));
        return cases;
    }

    private static List<Case> searches(MeasuredServer ioc, boolean quick) {
        int names = quick ? 10_000 : 100_000;
        int limit = quick ? 3 : 10;
        MeasuredServer server = SearchBenchmark.withRecords(ioc, names);
        var cases = new ArrayList<Case>();
        for (String test : List.of(SEARCH, HALF_MISSING)) {
            for (Searcher searcher : Searcher.values()) {
                cases.add(Case.of(test, searcher.label, names, server, SearchBenchmark.class, SEARCH)
                        .with("searcher", searcher)
                        .with("names", names)
                        .with("halfMissing", test.equals(HALF_MISSING))
                        .with("limitSeconds", limit)
                        .shotOf(limit / 3.0)
                        .inAtMost(3));
            }
        }
        return cases;
    }

    /** One loader serves every turn, so that the other clients stay as warm as Kicker's. */
    private static RunningServer start(Workspace workspace, MeasuredServer server, ServerList servers)
            throws IOException {
        RunningServer target = workspace.target(server);
        return servers.peers().isEmpty()
                ? target
                : target.withDetail(new PeerLoader(servers.peers().get()));
    }

    /** Three libraries must be compiled, as well as the server. */
    @Override
    public double warmUpShare() {
        return 2;
    }

    @Override
    public List<RowMetric> columns() {
        return List.of(
                RowMetric.RATE,
                RowMetric.ELAPSED,
                SearchBenchmark.CONNECTED,
                RowMetric.CLIENT_CPU,
                RowMetric.SERVER_CPU,
                RowMetric.SHARE_OF_LIMIT);
    }

    @Override
    public List<Figure> figures() {
        return List.of(
                new Figure(TEST, "Gets per second", "gets in each batch", RowMetric.RATE),
                new Figure(TEST, "Client CPU for each get", "gets in each batch", RowMetric.CLIENT_CPU),
                new Figure(SEARCH, "PVs found and connected per second", "names", RowMetric.RATE),
                new Figure(
                        HALF_MISSING,
                        "PVs connected per second, with half of the names missing",
                        "names",
                        RowMetric.RATE));
    }

    @Override
    protected void judge(Rows rows, Findings findings) {
        for (String server : rows.servers()) {
            twice(findings, server, Library.KICKER_CA, Library.JCA);
            twice(findings, server, Library.KICKER_PVA, Library.CORE_PVA);
        }
        for (Row row : rows.all()) {
            RowKey key = row.key();
            if (!key.test().equals(TEST) && key.series().equals(Searcher.KICKER_CA.label)) {
                String when = key.test().equals(SEARCH) ? "every name exists" : "half are missing";
                findings.ratio(key, key.in(Searcher.LIBCA.label), RowMetric.RATE, "rate over libca's when " + when)
                        .atLeast(1, "Kicker's client connects no slower than libca");
            }
        }
    }

    private static void twice(Findings findings, String server, Library own, Library other) {
        var key = new RowKey(TEST, own.label(), MANY, server);
        findings.ratio(key, key.in(other.label()), RowMetric.RATE, "against " + other.label())
                .atLeast(2, "Kicker's client makes at least twice the batched gets");
    }
}

package io.kicker.bench.internal.finder;

import io.kicker.bench.internal.finder.FinderBenchmark.Route;
import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Figure 5 of the NSLS-II paper: the time of a query against the number of items that it finds. */
public final class FinderSuite extends Suite {
    private static final String DESCRIPTION = """
            The client asks the item finder for the items with one property's value, and receives them with all \
            seven of their properties, as in Figure 5 of the NSLS-II paper. One operation is one query. Each differs \
            from the one before, its matches lie all over the directory, and every result is checked against it. The \
            baseline reads the same items from plain SQLite tables with one prepared join, inside the client.""";

    private static final String TEST = "find";
    private static final int SMALL = 150_000;
    private static final int LARGE = 1_000_000;
    private static final int PAPERS_RESULTS = 1400;
    private static final RowKey PUBLISHED = new RowKey(TEST, "PVA, upper bound", PAPERS_RESULTS, "published");
    private static final double PUBLISHED_MILLIS = 30;
    private static final List<Integer> RESULTS = List.of(1, 100, PAPERS_RESULTS, 10_000, 100_000);
    private static final List<Integer> QUICK_RESULTS = List.of(1, PAPERS_RESULTS, 10_000);

    /** The table that a finder must have imported to be measured with {@code --service}. */
    public static Stream<String> table() {
        return new SampleDirectory(SMALL).csv();
    }

    public FinderSuite() {
        super("finder", "Item finder", DESCRIPTION);
        client(LIBRARY_CLIENT + ", and the JDK's for HTTP");
        tabulate(RowMetric.CALL_TIME, RowMetric.SERVER_CPU, RowMetric.CLIENT_CPU, RowMetric.BYTES_RECEIVED);
        plot(TEST, "Time for one query", "items found", RowMetric.CALL_TIME);
    }

    @Override
    public double spareTimeShare() {
        return HEADLINE_SHARE;
    }

    @Override
    public void plan(Plan plan) {
        for (int items :
                plan.quick() || plan.servers().service().isPresent() ? List.of(SMALL) : List.of(SMALL, LARGE)) {
            var servers = new FinderServers(new SampleDirectory(items), plan.servers());
            MeasuredServer finder = servers.finder();
            MeasuredServer baseline = servers.baseline();
            for (int results : plan.quick() ? QUICK_RESULTS : RESULTS) {
                Case find = Case.of(TEST, FinderBenchmark.class, "find").at("results", results);
                for (Route route : Route.values()) {
                    Case measured =
                            find.in(series(route, items)).with("route", route).with("items", items);
                    plan.add(
                            route == Route.JDBC ? measured.ofClient() : measured,
                            route == Route.JDBC ? baseline : finder);
                }
            }
        }
    }

    @Override
    public List<Row> fixedRows(boolean quick) {
        return List.of(Row.fixed(PUBLISHED, RowMetric.CALL_TIME, PUBLISHED_MILLIS));
    }

    /** A query for the most results takes as long as a whole warm-up. */
    @Override
    public boolean warmsUp(Case measured) {
        return measured.key().size() < Collections.max(RESULTS);
    }

    /** Each size of directory has a finder and a baseline of its own to warm up. */
    @Override
    public double warmUpShare() {
        return 0.6;
    }

    @Override
    protected void judge(Findings findings) {
        RowKey small = key(Route.PVA, SMALL);
        findings.ratio(small, PUBLISHED, RowMetric.CALL_TIME, "time over the paper's bound")
                .atMost(1, "1,400 items take under 30 ms");
        for (int items : List.of(SMALL, LARGE)) {
            RowKey own = key(Route.PVA, items);
            String claim = "1,400 of " + NumberText.whole(items)
                    + " items reach a PVA client no slower than plain SQLite reads them";
            findings.ratio(own, key(Route.JDBC, items), RowMetric.CALL_TIME, "time over the baseline's")
                    .atMost(1, claim);
        }
        findings.ratio(key(Route.PVA, LARGE), small, RowMetric.CALL_TIME, "time for 1,400 results")
                .atMost(2, "A million items take at most twice as long to search as 150,000");
    }

    private static RowKey key(Route route, int items) {
        String server = route == Route.JDBC ? FinderServers.BASELINE : ServerList.KICKER;
        return new RowKey(TEST, series(route, items), PAPERS_RESULTS, server);
    }

    private static String series(Route route, int items) {
        return String.format(Locale.ROOT, "%s, %,d items", route, items);
    }
}

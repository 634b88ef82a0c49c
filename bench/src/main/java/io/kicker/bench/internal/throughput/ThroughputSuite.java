package io.kicker.bench.internal.throughput;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.channel.Protocol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Batched gets, puts, updates and channel creation, and what access security takes from them. */
public final class ThroughputSuite extends Suite {
    private static final String DESCRIPTION = """
            A client that costs almost nothing reads 1,000 ao records at once, or writes them with completion. In \
            the test of monitors it also waits until four subscribers have every new value, and one operation is one \
            update. In the last test it creates 10,000 channels on a new connection, without searching, and reads \
            one. Every value is checked. Kicker has a second line with access security on.""";

    private static final String CONNECT = "connect";
    private static final String SECURED = ", access security";

    public ThroughputSuite() {
        super("throughput", "Throughput", DESCRIPTION);
    }

    @Override
    public List<Case> cases(ServerList servers, boolean quick) {
        var cases = new ArrayList<Case>();
        Optional<MeasuredServer> secured = servers.secured();
        for (Protocol protocol : PROTOCOLS) {
            servers.iocs().forEach(server -> cases.addAll(cases(protocol, protocol.name(), server)));
            secured.ifPresent(server -> cases.addAll(cases(protocol, protocol + SECURED, server)));
        }
        cases.sort(Comparator.comparing(each ->
                figures().stream().map(Figure::test).toList().indexOf(each.key().test())));
        return cases;
    }

    private static List<Case> cases(Protocol protocol, String series, MeasuredServer server) {
        var cases = new ArrayList<Case>();
        for (ThroughputBenchmark.Operation operation : ThroughputBenchmark.Operation.values()) {
            String test = operation.name().toLowerCase(Locale.ROOT);
            cases.add(Case.of(test, series, ThroughputBenchmark.RECORDS, server, ThroughputBenchmark.class, "exchange")
                    .with("protocol", protocol)
                    .with("operation", operation));
        }
        cases.add(Case.of(CONNECT, series, ConnectBenchmark.CHANNELS, server, ConnectBenchmark.class, CONNECT)
                .with("protocol", protocol));
        return cases;
    }

    @Override
    public List<Figure> figures() {
        return List.of(
                new Figure("get", "Gets per second, 1,000 at once", "records", RowMetric.RATE),
                new Figure("put", "Puts per second, 1,000 at once", "records", RowMetric.RATE),
                new Figure("monitor", "Updates per second, to four subscribers", "records", RowMetric.RATE),
                new Figure(CONNECT, "Channels created per second", "channels", RowMetric.RATE));
    }

    @Override
    protected void judge(Rows rows, Findings findings) {
        for (Row row : rows.all()) {
            RowKey key = row.key();
            if (key.series().endsWith(SECURED)) {
                RowKey open = key.plain();
                findings.ratio(key, open, RowMetric.RATE, open.series() + " " + key.test() + ", with over without")
                        .atLeast(0.9, "Access security costs less than a tenth");
            }
        }
    }
}

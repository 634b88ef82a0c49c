package io.kicker.bench.internal.monitor;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.channel.Protocol;
import java.util.ArrayList;
import java.util.List;

/** Updates delivered and their latency, over the number of subscribers and the size of arrays. */
public final class MonitorSuite extends Suite {
    private static final String DESCRIPTION = """
            One client writes to records while others, each on a connection of its own, subscribe to them all. One \
            operation is one update delivered. In the flood, 1,000 records are written as fast as the server takes \
            them. The other tests write 200 times a second, to 50 scalars or to one waveform, and measure latency \
            from the moment when a write was due. Values may be skipped, but must only rise, and the last must \
            arrive.""";

    private static final String FLOOD = "flood";
    private static final String SUBSCRIBERS = "subscribers";
    private static final String ARRAYS = "arrays";
    private static final int HERTZ = 200;

    /** Percentiles need more writes than a usual turn has. */
    private static final int PACED_LENGTH = 2;

    /** One point of a test. */
    private record Load(String test, int size, int subscribers, int records, int elements, int hertz) {}

    public MonitorSuite() {
        super("monitor", "Monitors", DESCRIPTION);
    }

    @Override
    public List<Case> cases(ServerList servers, boolean quick) {
        var loads = new ArrayList<Load>();
        List<Integer> subscriberCounts = quick ? List.of(1, 8) : List.of(1, 4, 16);
        subscriberCounts.forEach(count -> loads.add(new Load(FLOOD, count, count, 1000, 1, 0)));
        subscriberCounts.forEach(count -> loads.add(new Load(SUBSCRIBERS, count, count, 50, 1, HERTZ)));
        for (int size : List.of(1000, 100_000)) {
            loads.add(new Load(ARRAYS, size, 1, 1, size, HERTZ));
        }
        var cases = new ArrayList<Case>();
        for (Load load : loads) {
            for (Protocol protocol : PROTOCOLS) {
                servers.iocs().forEach(server -> cases.add(caseOf(load, protocol, server)));
            }
        }
        return cases;
    }

    private static Case caseOf(Load load, Protocol protocol, MeasuredServer server) {
        Case plain = Case.of(load.test(), protocol.name(), load.size(), server, MonitorBenchmark.class, "deliver")
                .with("protocol", protocol)
                .with("subscribers", load.subscribers())
                .with("records", load.records())
                .with("elements", load.elements())
                .with("hertz", load.hertz());
        return load.hertz() == 0 ? plain : plain.atFixedPace().longer(PACED_LENGTH);
    }

    @Override
    public List<RowMetric> columns() {
        return List.of(
                RowMetric.RATE,
                MonitorBenchmark.DELIVERED,
                RowMetric.MEDIAN,
                RowMetric.P90,
                RowMetric.P99,
                RowMetric.SERVER_CPU,
                RowMetric.SHARE_OF_LIMIT);
    }

    @Override
    public List<Figure> figures() {
        return List.of(
                new Figure(FLOOD, "Updates delivered per second in a flood", "subscribers", RowMetric.RATE),
                new Figure(SUBSCRIBERS, "Median latency of scalars", "subscribers", RowMetric.MEDIAN),
                new Figure(SUBSCRIBERS, "99th percentile latency of scalars", "subscribers", RowMetric.P99),
                new Figure(ARRAYS, "Median latency of arrays", "doubles in the array", RowMetric.MEDIAN));
    }
}

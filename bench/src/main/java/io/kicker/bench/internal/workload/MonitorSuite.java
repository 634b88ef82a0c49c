package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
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

    public MonitorSuite() {
        super("monitor", "Monitors", DESCRIPTION);
        client(LIBRARY_CLIENT);
        tabulate(
                RowMetric.RATE,
                MonitorBenchmark.DELIVERED,
                RowMetric.MEDIAN,
                RowMetric.P90,
                RowMetric.P99,
                RowMetric.SERVER_CPU,
                RowMetric.SHARE_OF_LIMIT);
        plot(FLOOD, "Updates delivered per second in a flood", "subscribers", RowMetric.RATE);
        plot(SUBSCRIBERS, "Median latency of scalars", "subscribers", RowMetric.MEDIAN);
        plot(SUBSCRIBERS, "99th percentile latency of scalars", "subscribers", RowMetric.P99);
        plot(ARRAYS, "Median latency of arrays", "doubles in the array", RowMetric.MEDIAN);
    }

    @Override
    public void plan(Plan plan) {
        List<Integer> subscriberCounts = List.of(1, plan.quick() ? 8 : 16);
        subscriberCounts.forEach(count -> plan.addOverEachProtocol(load(FLOOD, count, 1000, 0)));
        subscriberCounts.forEach(count -> plan.addOverEachProtocol(load(SUBSCRIBERS, count, 50, HERTZ)));
        for (int size : List.of(1000, 100_000)) {
            plan.addOverEachProtocol(load(ARRAYS, 1, 1, HERTZ).at("elements", size));
        }
    }

    private static Case load(String test, int subscribers, int records, int hertz) {
        Case plain = Case.of(test, MonitorBenchmark.class, "deliver")
                .at("subscribers", subscribers)
                .with("records", records)
                .with("hertz", hertz);
        return hertz == 0 ? plain : plain.atFixedPace().longer(PACED_LENGTH);
    }
}

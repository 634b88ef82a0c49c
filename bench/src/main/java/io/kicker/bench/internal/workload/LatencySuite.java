package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;

/** Single round trips, with their percentiles. */
public final class LatencySuite extends Suite {
    private static final String DESCRIPTION = """
            The client reads one ao record, waits for the reply, checks it, and reads again. It sleeps while it \
            waits, so each time includes its own waking. Percentiles are taken in each turn, and averaged over the \
            rounds. Kicker has a second line with --low-latency, under which it spins for a while before it sleeps.""";

    private static final String TEST = "get";

    /** The 99.9th percentile needs some thousands of round trips in each turn. */
    private static final int LENGTH = 4;

    public LatencySuite() {
        super("latency", "Round trips", DESCRIPTION);
        tabulate(
                RowMetric.RATE,
                RowMetric.MEDIAN,
                RowMetric.P90,
                RowMetric.P99,
                RowMetric.P999,
                RowMetric.LONGEST,
                RowMetric.SERVER_CPU,
                RowMetric.SHARE_OF_LIMIT);
        plot(TEST, "Round trips per second", "records", RowMetric.RATE);
        plot(TEST, "Median round trip", "records", RowMetric.MEDIAN);
        plot(TEST, "99.9th percentile round trip", "records", RowMetric.P999);
    }

    @Override
    public void plan(Plan plan) {
        Case get = Case.of(TEST, LatencyBenchmark.class, "get").longer(LENGTH).atFixedPace();
        plan.addOverEachProtocol(get, ", low latency", plan.servers().lowLatency());
    }

    /** There is little code to compile. */
    @Override
    public double warmUpShare() {
        return 0.5;
    }
}

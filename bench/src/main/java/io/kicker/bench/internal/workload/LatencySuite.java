package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;

/** Single round trips, with their percentiles. */
public final class LatencySuite extends Suite {
    private static final String DESCRIPTION = """
            The client reads one ao record, waits for the reply, checks it, and reads again. One operation is one such \
            round trip. Percentiles are taken in each turn, and averaged over the rounds. Kicker has a second line \
            with --low-latency, under which it spins for a while before it sleeps. For the first seconds, each turn \
            starts a new IOC, and reads from the moment when it answers.""";

    private static final String TEST = "get";
    private static final String FIRST = "first-seconds";

    /** The 99.9th percentile needs some thousands of round trips in each turn. */
    private static final int LENGTH = 3;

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
        plot(FIRST, "Round trips per second, 2 s after the start", "records", RowMetric.RATE);
        plot(FIRST, "Round trips in the first second", "records", FirstGetsBenchmark.FIRST_SECOND);
    }

    @Override
    public double spareTimeShare() {
        return HEADLINE_SHARE;
    }

    @Override
    public void plan(Plan plan) {
        Case get = Case.of(TEST, LatencyBenchmark.class, "get").longer(LENGTH).atFixedPace();
        plan.addOverEachProtocol(get, ", low latency", plan.servers().lowLatency());
        Case first = Case.of(FIRST, FirstGetsBenchmark.class, "get")
                .in("CA")
                .shotOf(3.3)
                .inAtMost(plan.quick() ? 2 : 6);
        plan.servers().iocs().forEach(ioc -> plan.add(first, ioc.unstarted()));
    }

    /** There is little code to compile. */
    @Override
    public double warmUpShare() {
        return 0.5;
    }
}

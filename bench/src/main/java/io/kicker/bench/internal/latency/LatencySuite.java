package io.kicker.bench.internal.latency;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.channel.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
    }

    @Override
    public List<Case> cases(ServerList servers, boolean quick) {
        var cases = new ArrayList<Case>();
        Optional<MeasuredServer> spinning = servers.lowLatency();
        for (Protocol protocol : PROTOCOLS) {
            servers.iocs().forEach(server -> cases.add(caseOf(protocol, protocol.name(), server)));
            spinning.ifPresent(server -> cases.add(caseOf(protocol, protocol + ", low latency", server)));
        }
        return cases;
    }

    private static Case caseOf(Protocol protocol, String series, MeasuredServer server) {
        return Case.of(TEST, series, 1, server, LatencyBenchmark.class, "get")
                .with("protocol", protocol)
                .longer(LENGTH)
                .atFixedPace();
    }

    /** There is little code to compile. */
    @Override
    public double warmUpShare() {
        return 0.5;
    }

    @Override
    public List<RowMetric> columns() {
        return List.of(
                RowMetric.RATE,
                RowMetric.MEDIAN,
                RowMetric.P90,
                RowMetric.P99,
                RowMetric.P999,
                RowMetric.LONGEST,
                RowMetric.SERVER_CPU,
                RowMetric.SHARE_OF_LIMIT);
    }

    @Override
    public List<Figure> figures() {
        return List.of(
                new Figure(TEST, "Round trips per second", "records", RowMetric.RATE),
                new Figure(TEST, "Median round trip", "records", RowMetric.MEDIAN),
                new Figure(TEST, "99.9th percentile round trip", "records", RowMetric.P999));
    }
}

package io.kicker.bench.internal.gather;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.channel.Protocol;
import java.util.List;

/** A gather that aligns its members by time, under a steady beat of pulses. */
public final class PulsesSuite extends Suite {
    private static final String DESCRIPTION = """
            One operation is a pulse of 1,000 members in four of Kicker's IOCs, which a monitor of an aligned gather \
            in a fifth is to get 100 times a second. An update that mixes two pulses fails the row.""";
    private static final String TEST = "monitor";

    /** Percentiles and losses need more pulses than a usual turn has. */
    private static final int LENGTH = 6;

    public PulsesSuite() {
        super("pulses", "Gathered pulses", DESCRIPTION);
        client(LIBRARY_CLIENT);
        tabulate(RowMetric.MEDIAN, RowMetric.P99, PulseBenchmark.WHOLE, RowMetric.SERVER_CPU);
        plot(TEST, "Median latency of a pulse", "members", RowMetric.MEDIAN);
        plot(TEST, "Pulses that came whole", "members", PulseBenchmark.WHOLE);
    }

    @Override
    public void plan(Plan plan) {
        if (plan.servers().service().isEmpty()) {
            Case pulses = Case.of(TEST, PulseBenchmark.class, "pulse")
                    .at(PulseBenchmark.MEMBERS)
                    .atFixedPace()
                    .longer(LENGTH);
            (plan.quick() ? List.of(Protocol.PVA) : PROTOCOLS)
                    .forEach(protocol -> plan.add(pulses.over(protocol), PulseBenchmark.SERVICE));
        }
    }

    /** Five IOCs would wait for each other on one core. */
    @Override
    public boolean isPinned() {
        return false;
    }
}

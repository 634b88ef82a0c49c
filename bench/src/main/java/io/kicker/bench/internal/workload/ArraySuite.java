package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import java.util.List;

/** Figure 2 of the NSLS-II paper: arrays per second against their size. */
public final class ArraySuite extends Suite {
    private static final String DESCRIPTION = """
            The client asks for ten waveforms of doubles at once, and waits for all of them, as in Figure 2 of the \
            NSLS-II paper. One operation is one array. Each reply's length and two of its elements are checked, and \
            every element of a turn's first replies.""";

    private static final String TEST = "get";
    private static final List<Integer> SIZES = List.of(1, 10, 100, 1000, 10_000, 100_000, 1_000_000);
    private static final List<Integer> QUICK_SIZES = List.of(1, 100, 10_000, 1_000_000);

    public ArraySuite() {
        super("array", "Arrays", DESCRIPTION);
        plot(TEST, "Arrays read per second", "doubles in each array", RowMetric.RATE);
        plot(TEST, "Server CPU for each array", "doubles in each array", RowMetric.SERVER_CPU);
    }

    @Override
    public double spareTimeShare() {
        return HEADLINE_SHARE;
    }

    @Override
    public void plan(Plan plan) {
        for (int size : plan.quick() ? QUICK_SIZES : SIZES) {
            plan.addOverEachProtocol(
                    Case.of(TEST, ArrayBenchmark.class, "get").at("size", size).inShortTurns());
        }
    }

    @Override
    protected void judge(Findings findings) {
        for (String server : findings.rows().servers()) {
            pvaOverCa(findings, 1, server, "1 element").atLeast(1, "PVA is ahead of CA on small arrays");
            pvaOverCa(findings, 1_000_000, server, "1,000,000 elements").level("PVA and CA are level on large arrays");
        }
    }

    private static Findings.Evidence pvaOverCa(Findings findings, int size, String server, String at) {
        var pva = new RowKey(TEST, "PVA", size, server);
        return findings.ratio(pva, pva.in("CA"), RowMetric.RATE, "PVA over CA at " + at);
    }
}

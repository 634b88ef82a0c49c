package io.kicker.bench.internal.array;

import io.kicker.bench.internal.result.Figure;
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
    }

    @Override
    public List<Case> cases(ServerList servers, boolean quick) {
        var cases = new ArrayList<Case>();
        for (int size : quick ? QUICK_SIZES : SIZES) {
            for (Protocol protocol : PROTOCOLS) {
                for (MeasuredServer server : servers.iocs()) {
                    cases.add(Case.of(TEST, protocol.name(), size, server, ArrayBenchmark.class, "get")
                            .with("protocol", protocol)
                            .with("size", size));
                }
            }
        }
        return cases;
    }

    @Override
    public List<Figure> figures() {
        return List.of(
                new Figure(TEST, "Arrays read per second", "doubles in each array", RowMetric.RATE),
                new Figure(TEST, "Server CPU for each array", "doubles in each array", RowMetric.SERVER_CPU));
    }

    @Override
    protected void judge(Rows rows, Findings findings) {
        for (String server : rows.servers()) {
            pvaOverCa(findings, 1, server, "1 element").atLeast(1, "PVA is ahead of CA on small arrays");
            pvaOverCa(findings, 1_000_000, server, "1,000,000 elements").level("PVA and CA are level on large arrays");
        }
    }

    private static Findings.Evidence pvaOverCa(Findings findings, int size, String server, String at) {
        var pva = new RowKey(TEST, "PVA", size, server);
        return findings.ratio(pva, pva.in("CA"), RowMetric.RATE, "PVA over CA at " + at);
    }
}

package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.channel.Protocol;
import java.util.List;

/** Table 1 of the Vsystem paper on today's protocols, and its advice to subscribe and not to poll. */
public final class BatchingSuite extends Suite {
    private static final String DESCRIPTION = """
            The client reads 1,000 ao records, or writes them with completion, and waits after each batch, as in \
            Table 1 of the Vsystem paper. One operation is one record, so microseconds and bytes per operation are \
            that table's milliseconds and kilobytes for 1,000 calls. Messages are the protocol's, both ways; \
            transfers are the client's writes to and reads from its socket, which is nearer to what the paper \
            counts. In the test of changes the client watches 1,000 records and writes to ten; one operation is one \
            change written and seen. Every value is checked.""";

    private static final List<String> ACCESSES = List.of("get", "put");
    private static final String CHANGES = "changes";
    private static final int ALL = BatchingBenchmark.RECORDS;
    private static final int FEW_CHANGES = 10;

    /** The paper's gets used 4.31 s of CPU one at a time and 0.87 s batched; its puts 3.73 s and 0.54 s. */
    private static final double PUBLISHED_CPU_SAVING = 5;

    public BatchingSuite() {
        super("batching", "Batching and notification", DESCRIPTION);
        client(LIBRARY_CLIENT);
        tabulate(
                RowMetric.OPERATION_TIME,
                RowMetric.SERVER_CPU,
                RowMetric.CLIENT_CPU,
                RowMetric.BYTES_SENT,
                RowMetric.BYTES_RECEIVED,
                RowMetric.MESSAGES,
                RowMetric.TRANSFERS,
                RowMetric.SHARE_OF_LIMIT);
        plot("get", "Gets per second", "gets in each batch", RowMetric.RATE);
        plot("put", "Puts per second", "puts in each batch", RowMetric.RATE);
        plot(CHANGES, "Changes seen per second, ten at a time", "changes at a time, of 1,000 records", RowMetric.RATE);
    }

    @Override
    public void plan(Plan plan) {
        for (String access : ACCESSES) {
            for (int size : plan.quick() ? List.of(1, ALL) : List.of(1, 25, ALL)) {
                plan.addOverEachProtocol(Case.of(access, BatchingBenchmark.class, access)
                        .at("batchSize", size)
                        .inShortTurns());
            }
        }
        Case changes = Case.of(CHANGES, ChangeBenchmark.class, "seeChanges").at("changes", FEW_CHANGES);
        for (Protocol protocol : PROTOCOLS) {
            for (boolean polling : List.of(true, false)) {
                plan.addOnEachIoc(
                        changes.over(protocol).in(series(protocol, polling)).with("polling", polling));
            }
        }
    }

    private static String series(Protocol protocol, boolean polling) {
        return protocol + (polling ? " polled" : " notified");
    }

    @Override
    protected void judge(Findings findings) {
        for (String server : findings.rows().servers()) {
            for (Protocol protocol : PROTOCOLS) {
                for (String access : ACCESSES) {
                    var single = new RowKey(access, protocol.name(), 1, server);
                    String of = protocol + " " + access + "s, single over batched";
                    findings.ratio(single, single.at(ALL), RowMetric.CLIENT_CPU, of)
                            .atLeast(PUBLISHED_CPU_SAVING, "Batching cuts the caller's CPU time to a fifth or less");
                }
                var notified = new RowKey(CHANGES, series(protocol, false), FEW_CHANGES, server);
                RowKey polled = notified.in(series(protocol, true));
                findings.ratio(notified, polled, RowMetric.RATE, protocol + ", notified over polled at 10 changes")
                        .atLeast(1, "Notification is ahead of polling when few values change");
            }
        }
    }
}

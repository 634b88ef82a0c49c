package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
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
        plot("get", "Gets per second, 1,000 at once", "records", RowMetric.RATE);
        plot("put", "Puts per second, 1,000 at once", "records", RowMetric.RATE);
        plot("monitor", "Updates per second, to four subscribers", "records", RowMetric.RATE);
        plot(CONNECT, "Channels created per second", "channels", RowMetric.RATE);
    }

    @Override
    public double spareTimeShare() {
        return HEADLINE_SHARE;
    }

    @Override
    public void plan(Plan plan) {
        Optional<MeasuredServer> secured = plan.servers().secured();
        for (ThroughputBenchmark.Operation operation : ThroughputBenchmark.Operation.values()) {
            Case exchange = Case.of(operation.name().toLowerCase(Locale.ROOT), ThroughputBenchmark.class, "exchange")
                    .inShortTurns();
            plan.addOverEachProtocol(
                    exchange.at(ThroughputBenchmark.RECORDS).with("operation", operation), SECURED, secured);
        }
        Case connect = Case.of(CONNECT, ConnectBenchmark.class, CONNECT).at(ConnectBenchmark.CHANNELS);
        plan.addOverEachProtocol(connect, SECURED, secured);
    }

    @Override
    protected void judge(Findings findings) {
        for (RowKey key : findings.rows().keys()) {
            if (key.series().endsWith(SECURED)) {
                RowKey open = key.plain();
                findings.ratio(key, open, RowMetric.RATE, open.series() + " " + key.test() + ", with over without")
                        .atLeast(0.9, "Access security costs less than a tenth");
            }
        }
    }
}

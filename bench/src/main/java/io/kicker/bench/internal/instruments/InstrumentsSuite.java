package io.kicker.bench.internal.instruments;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import java.util.List;

/** What it costs an IOC to talk to instruments, through StreamDevice and Modbus. */
public final class InstrumentsSuite extends Suite {
    private static final String DESCRIPTION = """
            Each driver has an IOC with 200 TCP ports, to instruments in the benchmark's process that answer at once. \
            Each port has a chain of 50 ai records, and a put with completion sets off one chain or all 200. One \
            operation is one transaction: a record's request, its reply and its processing. The requests are counted \
            after each put, and every record's value is checked after each turn.""";

    private static final String READ = "read";

    public InstrumentsSuite() {
        super("instruments", "Instruments", DESCRIPTION);
        tabulate(RowMetric.RATE, RowMetric.SERVER_CPU, RowMetric.CLIENT_CPU);
        plot(READ, "Transactions per second", "ports", RowMetric.RATE);
        plot(READ, "CPU for each transaction", "ports", RowMetric.SERVER_CPU);
    }

    @Override
    public void plan(Plan plan) {
        for (MeasuredServer ioc : plan.servers().iocs()) {
            for (InstrumentDriver driver : InstrumentDriver.values()) {
                MeasuredServer server = InstrumentIoc.of(ioc, driver);
                Case read = Case.of(READ, InstrumentBenchmark.class, "transact")
                        .with("driver", driver)
                        .in(driver.title);
                for (int ports : List.of(1, InstrumentIoc.PORTS)) {
                    plan.add(read.at("ports", ports).longer(2), server);
                }
            }
        }
    }
}

package io.kicker.bench.internal.memory;

import io.kicker.bench.internal.harness.ProcessUsage;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;

/** Memory at the peak and after it, and many small IOCs on one host. */
public final class MemorySuite extends Suite {
    private static final String DESCRIPTION = """
            A new IOC with ten waveforms of 1,000,000 doubles has them all written and read, again and again, over \
            each protocol for a second. Its peak is the most that it has had resident. It is then left without \
            clients for a minute (10 s in a quick run), and measured again. The small IOCs have ten records each, \
            and are started all at once. Their figures are for one IOC, a second after the last has answered; the \
            proportional size divides each shared page among those that share it.""";
    private static final String SMALL = "small-iocs";
    private static final String IOC = "IOC";
    private static final int ROUNDS = 5;

    public MemorySuite() {
        super("memory", "Memory", DESCRIPTION);
        client(LIBRARY_CLIENT);
        tabulate(
                ProcessUsage.RESIDENT,
                ArrayMemoryBenchmark.AT_START,
                SmallIocsBenchmark.PROPORTIONAL,
                SmallIocsBenchmark.CPU,
                RowMetric.ELAPSED);
        plot("peak", "Memory at the peak of 8 MB arrays", "", ProcessUsage.RESIDENT);
        plot("after", "Memory after the quiet time", "", ProcessUsage.RESIDENT);
        plot(SMALL, "Memory of each small IOC", "IOCs", ProcessUsage.RESIDENT);
        plot(SMALL, "Proportional memory of each small IOC", "IOCs", SmallIocsBenchmark.PROPORTIONAL);
        plot(SMALL, "CPU time to start each small IOC", "IOCs", SmallIocsBenchmark.CPU);
    }

    /** The small IOCs are measured while the others have their quiet time. */
    @Override
    public void plan(Plan plan) {
        int rounds = plan.quick() ? 2 : ROUNDS;
        int quiet = plan.quick() ? 10 : 60;
        Case peak = Case.of("peak", ArrayMemoryBenchmark.class, "peak")
                .with("quietSeconds", quiet)
                .shotOf(3.5);
        Case small = Case.of(SMALL, SmallIocsBenchmark.class, "start")
                .at("iocs", plan.quick() ? 5 : 20)
                .shotOf(plan.quick() ? 3 : 6);
        Case after = Case.of("after", ArrayMemoryBenchmark.class, "after")
                .at("quietSeconds", quiet)
                .shotOf(1);
        for (MeasuredServer ioc : plan.servers().iocs()) {
            MeasuredServer server = ArrayMemoryBenchmark.serverFor(ioc);
            plan.add(peak.in(IOC).inAtLeast(rounds).inAtMost(rounds), server);
            plan.add(small.in(IOC).inAtLeast(rounds).inAtMost(rounds).inStage(1), server);
            plan.add(after.in(IOC).inAtLeast(rounds).inAtMost(rounds).inStage(2), server);
        }
    }

    /** A JVM sizes its collector and its threads by the cores that it sees. */
    @Override
    public boolean isPinned() {
        return false;
    }
}

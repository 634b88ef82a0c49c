package io.kicker.bench.internal.footprint;

import io.kicker.bench.internal.harness.ProcessUsage;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.channel.Protocol;
import java.util.List;
import java.util.Locale;

/** What an IOC costs besides serving: its start, its memory, its CPU time without requests, and its garbage. */
public final class FootprintSuite extends Suite {
    private static final String DESCRIPTION = """
            A start lasts from the command until the last ai record has been read over CA, and memory is read then. \
            Only the first server loads a million records. The command is kicker get, beside a program that parses \
            its arguments with picocli and sends a word to itself with Netty, with class-data sharing. The scan is \
            of calc records that count, ten times a second. An idle IOC has 20,000 records and silent subscribers. \
            Allocation is from JMH's GC profiler, with Kicker's server in the JVM of a client that allocates \
            nothing; an update includes its put, and JMH itself adds up to a few bytes to each batch.""";

    private static final String START = "start";
    private static final String COMMAND = "command";
    private static final String SCAN = "scan";
    private static final String IDLE = "idle";
    private static final String ALLOCATION = "allocation";
    private static final String IOC = "IOC";
    private static final int FEW = 10;
    private static final int MANY = 100_000;
    private static final int MOST = 1_000_000;
    private static final RowKey GET = new RowKey(COMMAND, "get", 1, ServerList.KICKER);
    private static final RowKey BARE = new RowKey(COMMAND, "picocli and Netty", 1, "bare");

    public FootprintSuite() {
        super("footprint", "Start-up, memory and CPU", DESCRIPTION);
        tabulate(
                RowMetric.ELAPSED,
                ProcessUsage.RESIDENT,
                IdleBenchmark.LOAD,
                RowMetric.SERVER_CPU,
                ScanBenchmark.SCANS,
                RowMetric.ALLOCATION);
        plot(START, "Time to start", "records", RowMetric.ELAPSED);
        plot(START, "Memory after the start", "records", ProcessUsage.RESIDENT);
        plot(COMMAND, "Time for a command", "", RowMetric.ELAPSED);
        plot(SCAN, "CPU for each of 100,000 scanned records", "records", RowMetric.SERVER_CPU);
        plot(IDLE, "CPU when idle", "", IdleBenchmark.LOAD);
        plot(ALLOCATION, "Bytes that the server allocates", "records in each batch", RowMetric.ALLOCATION);
    }

    @Override
    public void plan(Plan plan) {
        ServerList servers = plan.servers();
        boolean quick = plan.quick();
        List<MeasuredServer> programs =
                servers.iocs().stream().map(MeasuredServer::unstarted).toList();
        Case start = Case.of(START, StartBenchmark.class, START).in(IOC);
        programs.forEach(server -> plan.add(start.at("records", FEW).shotOf(0.6), server));
        programs.forEach(server -> plan.add(start.at("records", MANY).shotOf(2).inAtMost(quick ? 2 : 8), server));
        if (!quick) {
            plan.add(start.at("records", MOST).shotOf(10).inAtMost(2), programs.get(0));
        }
        if (servers.hasBuiltIn()) {
            Case command = Case.of(COMMAND, CommandBenchmark.class, "run").shotOf(0.6);
            plan.add(command.in(GET.series()), CommandBenchmark.kickerGet(plan.firstIoc()));
            plan.add(command.in(BARE.series()), CommandBenchmark.bare(BARE.server()));
        }

        int rounds = quick ? 2 : 3;
        int scans = 10;
        Case scan = Case.of(SCAN, ScanBenchmark.class, SCAN)
                .in("10 Hz")
                .at("records", MANY)
                .inAtMost(rounds);
        programs.forEach(server -> plan.add(scan.with("scans", scans).shotOf(2 + 0.3 * scans), server));

        int seconds = 1;
        Case idle = Case.of(IDLE, IdleBenchmark.class, IDLE)
                .with("seconds", seconds)
                .shotOf(seconds + 0.6)
                .inAtMost(rounds);
        plan.addOnEachIoc(idle.in(IOC));
        servers.lowLatency().ifPresent(server -> plan.add(idle.in(IOC + ", low latency"), server));
        if (servers.hasBuiltIn()) {
            planAllocation(plan);
        }
    }

    private static void planAllocation(Plan plan) {
        MeasuredServer server = AllocationBenchmark.inThisJvm();
        Case serve = Case.of(ALLOCATION, AllocationBenchmark.class, "serve")
                .longer(2)
                .inAtMost(3)
                .ofClient();
        for (int channels : plan.quick() ? List.of(1000) : List.of(1, 1000)) {
            for (Protocol protocol : PROTOCOLS) {
                for (AllocationBenchmark.Operation operation : AllocationBenchmark.Operation.values()) {
                    String series = protocol + " " + operation.name().toLowerCase(Locale.ROOT);
                    Case measured = serve.over(protocol).in(series).with("operation", operation);
                    plan.add(measured.at("channels", channels), server);
                }
            }
        }
    }

    @Override
    protected void judge(Findings findings) {
        var small = new RowKey(START, IOC, FEW, ServerList.KICKER);
        for (RowKey own : List.of(GET, small)) {
            findings.ratio(own, BARE, RowMetric.ELAPSED, own.equals(GET) ? "kicker get" : "an IOC of 10 records")
                    .atMost(1.5, "Kicker takes at most half as long again as the bare program");
        }
        for (String server : findings.rows().servers()) {
            var largest = new RowKey(START, IOC, MOST, server);
            for (RowMetric cost : List.of(RowMetric.ELAPSED, ProcessUsage.RESIDENT)) {
                findings.ratio(largest, largest.at(MANY), cost, cost.label() + ", a million records over 100,000")
                        .atMost(12, "The start grows no faster than the database");
            }
        }
    }
}

package io.kicker.bench.internal.footprint;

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
    }

    @Override
    public List<Case> cases(ServerList servers, boolean quick) {
        int rounds = quick ? 2 : 3;
        List<MeasuredServer> programs =
                servers.iocs().stream().map(MeasuredServer::unstarted).toList();
        var cases = new ArrayList<Case>();
        programs.forEach(server -> cases.add(start(FEW, server).shotOf(0.6)));
        programs.forEach(server -> cases.add(start(MANY, server).shotOf(2).inAtMost(quick ? 2 : 5)));
        if (!quick) {
            cases.add(start(MOST, programs.get(0)).shotOf(10).inAtMost(2));
        }
        if (servers.hasBuiltIn()) {
            cases.add(Case.of(GET, CommandBenchmark.kickerGet(servers.iocs().get(0)), CommandBenchmark.class, "run")
                    .shotOf(0.6));
            cases.add(Case.of(BARE, CommandBenchmark.bare(BARE.server()), CommandBenchmark.class, "run")
                    .shotOf(0.6));
        }
        int scans = quick ? 10 : 15;
        programs.forEach(server -> cases.add(Case.of(SCAN, "10 Hz", MANY, server, ScanBenchmark.class, SCAN)
                .with("scans", scans)
                .shotOf(2 + 0.3 * scans)
                .inAtMost(rounds)));
        servers.iocs().forEach(server -> cases.add(idle(IOC, server, quick).inAtMost(rounds)));
        servers.lowLatency()
                .ifPresent(server ->
                        cases.add(idle(IOC + ", low latency", server, quick).inAtMost(rounds)));
        if (servers.hasBuiltIn()) {
            cases.addAll(allocation(quick));
        }
        return cases;
    }

    private static Case start(int records, MeasuredServer server) {
        return Case.of(START, IOC, records, server, StartBenchmark.class, START).with("records", records);
    }

    private static Case idle(String series, MeasuredServer server, boolean quick) {
        int seconds = quick ? 1 : 2;
        return Case.of(IDLE, series, 1, server, IdleBenchmark.class, IDLE)
                .with("seconds", seconds)
                .shotOf(seconds + 0.6);
    }

    private static List<Case> allocation(boolean quick) {
        MeasuredServer server = AllocationBenchmark.inThisJvm();
        var cases = new ArrayList<Case>();
        for (int channels : quick ? List.of(1000) : List.of(1, 1000)) {
            for (Protocol protocol : PROTOCOLS) {
                for (AllocationBenchmark.Operation operation : AllocationBenchmark.Operation.values()) {
                    String series = protocol + " " + operation.name().toLowerCase(Locale.ROOT);
                    cases.add(Case.of(ALLOCATION, series, channels, server, AllocationBenchmark.class, "serve")
                            .with("protocol", protocol)
                            .with("operation", operation)
                            .with("channels", channels)
                            .longer(2)
                            .inAtMost(3)
                            .ofClient());
                }
            }
        }
        return cases;
    }

    @Override
    public List<RowMetric> columns() {
        return List.of(
                RowMetric.ELAPSED,
                StartBenchmark.MEMORY,
                IdleBenchmark.LOAD,
                RowMetric.SERVER_CPU,
                ScanBenchmark.SCANS,
                RowMetric.ALLOCATION);
    }

    @Override
    public List<Figure> figures() {
        return List.of(
                new Figure(START, "Time to start", "records", RowMetric.ELAPSED),
                new Figure(START, "Memory after the start", "records", StartBenchmark.MEMORY),
                new Figure(COMMAND, "Time for a command", "", RowMetric.ELAPSED),
                new Figure(SCAN, "CPU for each of 100,000 scanned records", "records", RowMetric.SERVER_CPU),
                new Figure(IDLE, "CPU when idle", "", IdleBenchmark.LOAD),
                new Figure(
                        ALLOCATION, "Bytes that the server allocates", "records in each batch", RowMetric.ALLOCATION));
    }

    @Override
    protected void judge(Rows rows, Findings findings) {
        var small = new RowKey(START, IOC, FEW, ServerList.KICKER);
        for (RowKey own : List.of(GET, small)) {
            findings.ratio(own, BARE, RowMetric.ELAPSED, own.equals(GET) ? "kicker get" : "an IOC of 10 records")
                    .atMost(1.5, "Kicker takes at most half as long again as the bare program");
        }
        for (String server : rows.servers()) {
            var largest = new RowKey(START, IOC, MOST, server);
            for (RowMetric cost : List.of(RowMetric.ELAPSED, StartBenchmark.MEMORY)) {
                findings.ratio(largest, largest.at(MANY), cost, cost.label() + ", a million records over 100,000")
                        .atMost(12, "The start grows no faster than the database");
            }
        }
    }
}

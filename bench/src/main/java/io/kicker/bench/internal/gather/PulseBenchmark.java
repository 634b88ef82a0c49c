package io.kicker.bench.internal.gather;

import io.kicker.bench.internal.harness.Latencies;
import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.channel.Protocol;
import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.client.Pv;
import io.kicker.client.Value;
import io.kicker.network.Network;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Does a monitor of an aligned gather get every pulse of 1,000 members in four IOCs at 100 Hz, and how late? The client
 * writes each pulse's number to a timing record, whose value and time stamp reach every member through links. Latency
 * runs from when that write was due.
 *
 * <pre>java -jar benchmarks.jar PulseBenchmark -p protocol=PVA</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class PulseBenchmark extends ProtocolHarness {
    static final RowMetric WHOLE = new RowMetric("percentWhole", "% whole pulses");
    static final int MEMBERS = 1000;
    static final MeasuredServer SERVICE = new MeasuredServer(ServerList.KICKER, PulseBenchmark::start);

    private static final int IOCS = 4;
    private static final int HERTZ = 100;
    private static final long PERIOD_NANOS = 1_000_000_000L / HERTZ;
    private static final String TIMING = BenchDatabase.PREFIX + "pulse";

    private final Latencies latencies = new Latencies();
    private Pv timing;
    private long pulse = ScalarValues.firstStamp();

    // The listener shares these, under this object's lock.
    private long start;
    private long pulseBefore = Long.MAX_VALUE;
    private long newestWhole;
    private long whole;
    private @Nullable String fault;

    private static RunningServer start(Workspace workspace) throws IOException {
        Network network = Network.isolated();
        for (int ioc = 0; ioc < IOCS; ioc++) {
            String file = workspace.file("pulses" + ioc + ".db", records(ioc)).toString();
            workspace
                    .start(workspace.launch().ioc("-S", "--network", "local", "-d", file), network)
                    .awaitChannel(member(ioc), Protocol.PVA);
        }
        return workspace
                .start(workspace.launch().ioc("-S", "--network", "local", "--gather-write", TIMING), network)
                .awaitChannel("gather", Protocol.PVA);
    }

    /** An IOC's first member follows the timing record, and each processes the next. */
    private static Stream<String> records(int ioc) {
        Stream<String> members = IntStream.iterate(ioc, i -> i < MEMBERS, i -> i + IOCS)
                .mapToObj(i -> "record(ai, \"%s\") { field(INP, %s) field(TSE, -2) field(FLNK, \"%s\") }"
                        .formatted(
                                member(i),
                                i == ioc
                                        ? "{pva: {pv: \"" + TIMING + "\", proc: \"CP\", time: true, Q: 256}}"
                                        : "\"" + member(ioc) + "\"",
                                i + IOCS < MEMBERS ? member(i + IOCS) : ""));
        return ioc == 0 ? Stream.concat(Stream.of("record(ao, \"" + TIMING + "\") {}"), members) : members;
    }

    private static String member(int index) {
        return BenchDatabase.numbered(index);
    }

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return SERVICE;
    }

    @Override
    protected void prepare() throws InterruptedException {
        Client client = newClient();
        String name = BenchDatabase.PREFIX + "gather:" + pulse;
        List<String> members = RunningServer.over(
                protocol,
                IntStream.range(0, MEMBERS).mapToObj(PulseBenchmark::member).toList());
        Pv service = client.pv("pva://gather");
        service.call(
                Map.of("op", "create", "name", name, "pvs", members, "align", "time", "tolerance", 0, "timeout", 5));
        keep(() -> service.call(Map.of("op", "delete", "name", name)));
        timing = client.pv("pva://" + TIMING);
        timing.put(pulse, WRITE_AND_WAIT);
        client.pv("pva://" + name).monitor(Options.DEFAULT.withRequest("record[queueSize=256]"), this::check);
        awaitLast();
    }

    private synchronized void check(Value update) {
        double[] values = update.asDoubles();
        var numbers =
                Arrays.stream(values).filter(value -> !Double.isNaN(value)).summaryStatistics();
        if (numbers.getMax() > numbers.getMin()) {
            fault = "an update mixes the pulses " + (long) numbers.getMin() + " and " + (long) numbers.getMax();
        } else if (numbers.getCount() == MEMBERS && values[0] != newestWhole) {
            newestWhole = (long) values[0];
            if (newestWhole > pulseBefore) {
                whole++;
                latencies.addSince(due(newestWhole));
            }
        }
        notifyAll();
    }

    private synchronized long due(long number) {
        return start + (number - pulseBefore) * PERIOD_NANOS;
    }

    @Override
    protected synchronized void begin() {
        latencies.reset();
        whole = 0;
        pulseBefore = pulse;
        start = System.nanoTime();
    }

    @Benchmark
    public void pulse(OperationCount counted) {
        long due = due(++pulse);
        for (long early = due - System.nanoTime(); early > 0; early = due - System.nanoTime()) {
            LockSupport.parkNanos(early);
        }
        timing.put(pulse, WRITE_AND_WAIT);
        counted.operations++;
    }

    @Override
    protected synchronized void end() throws InterruptedException {
        // Pulses that were due and never sent count as lost.
        long offered = Math.max(pulse - pulseBefore, (System.nanoTime() - start) / PERIOD_NANOS - 1);
        awaitLast();
        note(WHOLE, 100.0 * whole / offered);
        note(RowMetric.RATE, (double) HERTZ * whole / offered);
        latencies.report(this::note);
    }

    private synchronized void awaitLast() throws InterruptedException {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (fault == null && newestWhole != pulse && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        if (fault != null || newestWhole != pulse) {
            throw new WrongReply(fault == null ? "the last pulse never came whole" : fault);
        }
    }
}

package io.kicker.bench.internal.steady;

import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.client.Pv;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How well does a 0.1 s scan keep time, and how long does a client wait, while the IOC does other work?
 *
 * <pre>KICKER_COMMAND=./kicker java -jar benchmarks.jar JitterBenchmark -p server=kicker,softIocPVA</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class JitterBenchmark extends WatchingHarness {
    /** One period of the slow scan. */
    private static final Duration TURN = Duration.ofSeconds(1);

    private static final int PUTS = 500;

    /** The other work. */
    public enum Load {
        NONE("no load"),
        ARRAYS("array work"),
        LINKS("CP links");

        final String label;

        Load(String label) {
            this.label = label;
        }
    }

    @Param
    public Load load;

    private double stamp = ScalarValues.firstStamp();

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return SteadyIoc.of(super.ownServer(servers));
    }

    @Benchmark
    public void watch() throws InterruptedException {
        stamp += PUTS;
        switch (load) {
            case NONE -> watch(target(), TURN, () -> {}, () -> true);
            case ARRAYS -> watchArrayWork(newClient());
            case LINKS -> watchLinks(newClient());
        }
    }

    private void watchArrayWork(Client client) throws InterruptedException {
        var elements = new double[SteadyIoc.ELEMENTS];
        Arrays.fill(elements, stamp);
        client.put("ca://" + SteadyIoc.ARRAY, elements, WRITE_AND_WAIT);
        Pv work = client.pv("ca://" + SteadyIoc.ARRAY_SWITCH);
        work.connect();
        BooleanSupplier averaged = reaches(client, SteadyIoc.LAST_AVERAGE);
        try {
            watch(target(), TURN, () -> work.put(1), averaged);
        } finally {
            work.put(0, WRITE_AND_WAIT);
        }
    }

    private void watchLinks(Client client) throws InterruptedException {
        Pv hub = client.pv("ca://" + SteadyIoc.HUB);
        hub.connect();
        var puts = new ArrayList<CompletableFuture<Void>>();
        Runnable burst = () -> IntStream.rangeClosed(1, PUTS)
                .forEach(put -> puts.add(hub.putAsync(stamp - PUTS + put, Options.DEFAULT)));
        watch(target(), TURN, burst, reaches(client, SteadyIoc.LAST_FOLLOWER));
        puts.forEach(CompletableFuture::join);
    }

    /** Whether the record has shown this turn's value, which proves that the work was done. */
    private BooleanSupplier reaches(Client client, String record) {
        var reached = new AtomicBoolean();
        double expected = stamp;
        client.monitor("ca://" + record, update -> {
            if (Arrays.stream(update.asDoubles()).anyMatch(value -> Math.abs(value - expected) < 0.5)) {
                reached.set(true);
            }
        });
        return reached::get;
    }
}

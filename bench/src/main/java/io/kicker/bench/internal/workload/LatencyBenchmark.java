package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.harness.Latencies;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarLoad;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * How long does a get of one scalar take, from the request to the reply, when the client makes one after another?
 *
 * <pre>java -jar benchmarks.jar LatencyBenchmark -p "server=softIocPVA,kicker ioc --low-latency"</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class LatencyBenchmark extends ProtocolHarness {
    private final Latencies latencies = new Latencies();
    private ScalarLoad load;

    @Override
    protected void prepare() throws IOException {
        load = load(protocol, 1, 0);
    }

    @Override
    protected void begin() {
        latencies.reset();
    }

    @Benchmark
    public void get() throws IOException {
        long start = System.nanoTime();
        load.get();
        latencies.addSince(start);
    }

    @Override
    protected void end() {
        latencies.report(this::note);
    }
}

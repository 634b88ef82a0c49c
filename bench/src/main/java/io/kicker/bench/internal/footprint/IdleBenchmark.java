package io.kicker.bench.internal.footprint;

import io.kicker.bench.internal.harness.CpuClock;
import io.kicker.bench.internal.harness.SingleShotHarness;
import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.channel.Protocol;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How much CPU time does an IOC use while its clients, one over each protocol, have monitors and ask for nothing?
 *
 * <pre>java -jar benchmarks.jar IdleBenchmark -p "server=softIocPVA,kicker ioc --low-latency"</pre>
 */
public class IdleBenchmark extends SingleShotHarness {
    static final RowMetric LOAD = new RowMetric("percentOfCore", "% of a core");

    private static final Duration SETTLING = Duration.ofMillis(500);

    @Param("2")
    public double seconds;

    @Override
    protected void prepare() throws IOException, InterruptedException {
        if (target().processes().isEmpty()) {
            throw new Unavailable("a remote server's CPU time is not known");
        }
        for (Protocol protocol : List.of(Protocol.CA, Protocol.PVA)) {
            if (target().serves(protocol)) {
                load(protocol, 1, 1).get();
            }
        }
        Thread.sleep(SETTLING.toMillis());
    }

    @Benchmark
    public void idle() throws InterruptedException {
        var cpu = new CpuClock(target().processes());
        long start = System.nanoTime();
        Thread.sleep(Math.round(1e3 * seconds));
        note(LOAD, 100 * cpu.seconds() / ((System.nanoTime() - start) / 1e9));
        target().checkAlive();
    }
}

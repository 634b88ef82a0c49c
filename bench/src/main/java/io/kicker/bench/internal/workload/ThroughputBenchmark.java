package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarLoad;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How many gets, puts or updates a second does a server manage, for a client that costs almost nothing and keeps a
 * thousand requests in flight? The score counts batches, and {@code :operations} counts records.
 *
 * <pre>java -jar benchmarks.jar ThroughputBenchmark -p server=kicker,softIocPVA</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class ThroughputBenchmark extends ProtocolHarness {
    static final int RECORDS = 1000;
    private static final int SUBSCRIBERS = 4;

    /** What one operation is. */
    public enum Operation {
        GET,
        PUT,
        /** An update reaches one of four subscribers. */
        MONITOR
    }

    @Param
    public Operation operation;

    private ScalarLoad load;

    @Override
    protected void prepare() throws IOException {
        load = load(protocol, RECORDS, operation == Operation.MONITOR ? SUBSCRIBERS : 0);
    }

    @Benchmark
    public void exchange(OperationCount counted) throws IOException {
        if (operation == Operation.GET) {
            load.get();
        } else {
            load.put();
        }
        counted.operations += operation == Operation.MONITOR ? SUBSCRIBERS * RECORDS : RECORDS;
    }

    @Override
    protected void end() throws IOException {
        load.get();
    }
}

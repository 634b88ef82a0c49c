package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * What does it cost to read or write 1,000 records, when the client waits after every so many? The score counts
 * batches, and {@code :operations} counts records.
 *
 * <pre>java -jar benchmarks.jar BatchingBenchmark -p batchSize=1,1000</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class BatchingBenchmark extends ProtocolHarness {
    static final int RECORDS = 1000;

    /** It must divide 1,000. */
    @Param({"1", "10", "100", "1000"})
    public int batchSize;

    private final List<Batch> batches = new ArrayList<>();
    private Batch all;
    private long[] stamps;
    private long stamp = ScalarValues.firstStamp();
    private int next;

    @Override
    protected void prepare() {
        if (batchSize < 1 || RECORDS % batchSize != 0) {
            throw new IllegalArgumentException("the batch size must divide " + RECORDS);
        }
        Client client = newClient();
        List<String> names = BenchDatabase.outputs(RECORDS);
        all = connect(client, protocol, names);
        stamps = new long[RECORDS / batchSize];
        for (int i = 0; i < stamps.length; i++) {
            batches.add(connect(client, protocol, names.subList(i * batchSize, (i + 1) * batchSize)));
            stamps[i] = ++stamp;
        }
        all.put(expected(), WRITE_AND_WAIT).forEach(Result::check);
        end();
    }

    @Benchmark
    public void get(OperationCount counted) {
        ScalarValues.read(batches.get(next), stamps[next]);
        advance(counted);
    }

    @Benchmark
    public void put(OperationCount counted) {
        stamps[next] = ++stamp;
        ScalarValues.write(batches.get(next), stamp);
        advance(counted);
    }

    private void advance(OperationCount counted) {
        next = (next + 1) % stamps.length;
        counted.operations += batchSize;
    }

    @Override
    protected void end() {
        ScalarValues.read(all, expected()::get);
    }

    private List<Double> expected() {
        return IntStream.range(0, RECORDS)
                .mapToObj(i -> ScalarValues.value(stamps[i / batchSize], i % batchSize))
                .toList();
    }
}

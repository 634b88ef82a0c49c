package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.harness.Subscribers;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.client.Batch;
import io.kicker.client.Client;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * What does it cost a client that watches 1,000 records to learn of a change, by polling them all or by being told? A
 * call changes some and waits until it has seen that; {@code :operations} counts changes.
 *
 * <pre>java -jar benchmarks.jar ChangeBenchmark -p changes=10</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class ChangeBenchmark extends ProtocolHarness {
    private static final int RECORDS = BatchingBenchmark.RECORDS;

    /** Whether to poll, or else to subscribe. */
    @Param({"true", "false"})
    public boolean polling;

    /** How many of the records change each time. */
    @Param({"1", "10", "100", "1000"})
    public int changes;

    private final long firstStamp = ScalarValues.firstStamp();
    private final Subscribers subscribers = new Subscribers(firstStamp, 1, stamp -> {});
    private long stamp = firstStamp;
    private Batch watched;
    private Batch changing;

    @Override
    protected void prepare() throws InterruptedException {
        Client client = newClient();
        List<String> names = BenchDatabase.outputs(RECORDS);
        watched = connect(client, protocol, names);
        changing = connect(client, protocol, names.subList(0, changes));
        ScalarValues.write(watched, stamp);
        if (!polling) {
            subscribers.subscribe(watched);
        }
    }

    @Benchmark
    public void seeChanges(OperationCount counted) throws InterruptedException {
        if (polling) {
            ScalarValues.write(changing, ++stamp);
            ScalarValues.read(watched, i -> ScalarValues.value(i < changes ? stamp : firstStamp, i));
        } else {
            subscribers.expect(++stamp, changes);
            ScalarValues.write(changing, stamp);
            subscribers.awaitNewest();
        }
        counted.operations += changes;
    }
}

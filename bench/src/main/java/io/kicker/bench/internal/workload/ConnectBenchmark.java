package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.driver.LoadClient;
import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.client.Connection;
import io.kicker.client.Traffic;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * How many channels a second does a server create? Each call opens a connection, creates 10,000 channels, reads one
 * and hangs up. No name is searched for. {@code :operations} counts channels.
 *
 * <pre>java -jar benchmarks.jar ConnectBenchmark -p server=kicker,softIocPVA</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class ConnectBenchmark extends ProtocolHarness {
    static final int CHANNELS = 10_000;

    private final List<String> names = BenchDatabase.outputs(CHANNELS);
    private final double value = ScalarValues.firstStamp();
    private Connection where;
    private Traffic total = new Traffic(0, 0, 0, 0, 0, 0);

    @Override
    protected void prepare() throws IOException {
        where = locate(protocol);
        count(() -> total);
        loadClient(where, names.subList(0, 1), LoadClient.RequestKind.WRITE).write(channel -> value);
    }

    @Benchmark
    public void connect(OperationCount counted) throws IOException {
        try (LoadClient load =
                LoadClient.open(protocol, where.server(), names, LoadClient.RequestKind.CREATE, TIMEOUT)) {
            load.exchange((channel, got) -> WrongReply.check(names.get(channel), got.at(0), value));
            add(load.traffic());
        }
        counted.operations += CHANNELS;
    }

    /** A load client does not count the messages that set it up, so only bytes and transfers are added. */
    private void add(Traffic more) {
        total = new Traffic(
                total.bytesSent() + more.bytesSent(),
                total.bytesReceived() + more.bytesReceived(),
                0,
                0,
                total.writes() + more.writes(),
                total.reads() + more.reads());
    }
}

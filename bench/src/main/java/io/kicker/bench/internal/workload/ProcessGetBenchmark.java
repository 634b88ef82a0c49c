package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.driver.LoadClient;
import io.kicker.bench.internal.harness.Harness;
import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.channel.Protocol;
import io.kicker.client.Batch;
import io.kicker.client.Options;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How many records a second does a server process and return, when a client asks for many at once? The score counts
 * batches, and {@code :operations} counts records.
 *
 * <pre>java -jar benchmarks.jar ProcessGetBenchmark -p channels=1000 -p form=CA,PVA</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class ProcessGetBenchmark extends Harness {
    private static final Options PROCESS_AND_READ =
            READ.withRequest("record[process=true]field(value,alarm,timeStamp)");

    /** How a record is processed and read. */
    public enum Form {
        /** A write to PROC and a read, sent without waiting in between. */
        CA("CA", Protocol.CA),
        /** The same over pvAccess. */
        PVA("PVA", Protocol.PVA),
        /** A get with {@code record[process=true]}, which the native servers take for a plain get. */
        PVA_ONE_MESSAGE("PVA, one message", Protocol.PVA);

        final String label;
        private final Protocol protocol;

        Form(String label, Protocol protocol) {
            this.label = label;
            this.protocol = protocol;
        }
    }

    @Param
    public Form form;

    @Param({"1", "10", "100", "1000", "10000"})
    public int channels;

    private List<String> names;
    private LoadClient load;
    private double[] counts;

    @Override
    protected void prepare() throws IOException {
        names = BenchDatabase.counters(channels);
        Batch first = connect(newClient(), form.protocol, names.subList(0, 1));
        boolean oneMessage = form == Form.PVA_ONE_MESSAGE;
        if (oneMessage) {
            requireOneMessage(first);
        }
        load = loadClient(
                first.connection(0).orElseThrow(),
                names,
                oneMessage ? LoadClient.RequestKind.PROCESS_AND_READ : LoadClient.RequestKind.TRIGGER_AND_READ);
        counts = new double[channels];
        load.exchange((channel, count) -> counts[channel] = count.at(0));
    }

    private static void requireOneMessage(Batch counter) {
        double before = counter.get(READ).get(0).value().asDouble();
        if (counter.get(PROCESS_AND_READ).get(0).value().asDouble() == before) {
            throw new Unavailable("the server does not process a record for a get");
        }
    }

    @Benchmark
    public void processGet(OperationCount counted) throws IOException {
        load.exchange((channel, count) -> WrongReply.check(names.get(channel), count.at(0), ++counts[channel]));
        counted.operations += channels;
    }
}

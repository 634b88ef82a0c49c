package io.kicker.bench.internal.processget;

import io.kicker.bench.internal.harness.Harness;
import io.kicker.bench.internal.harness.Tally;
import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.Database;
import io.kicker.channel.Protocol;
import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.client.Result;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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

        private final String label;
        private final Protocol protocol;

        Form(String label, Protocol protocol) {
            this.label = label;
            this.protocol = protocol;
        }

        String label() {
            return label;
        }
    }

    @Param
    public Form form;

    @Param({"1", "10", "100", "1000", "10000"})
    public int channels;

    private Batch counters;
    private Batch triggers;
    private List<Integer> ones;
    private double[] counts;

    @Override
    protected void prepare() {
        Client client = newClient();
        List<String> names = Database.counters(channels);
        if (form == Form.PVA_ONE_MESSAGE) {
            requireOneMessage(connect(client, form.protocol, names.subList(0, 1)));
        } else {
            triggers = connect(
                    client,
                    form.protocol,
                    names.stream().map(name -> name + ".PROC").toList());
            ones = Collections.nCopies(channels, 1);
            // The first use of a pvAccess request takes an extra round trip, in which a read could overtake it.
            triggers.put(ones).forEach(Result::check);
        }
        counters = connect(client, form.protocol, names);
        counts = counters.get(form == Form.PVA_ONE_MESSAGE ? PROCESS_AND_READ : READ).stream()
                .mapToDouble(result -> result.value().asDouble())
                .toArray();
    }

    private static void requireOneMessage(Batch counter) {
        double before = counter.get(READ).get(0).value().asDouble();
        if (counter.get(PROCESS_AND_READ).get(0).value().asDouble() == before) {
            throw new Unavailable("the server does not process a record for a get");
        }
    }

    @Benchmark
    public void processGet(Tally tally) {
        if (form == Form.PVA_ONE_MESSAGE) {
            check(counters.get(PROCESS_AND_READ));
        } else {
            CompletableFuture<List<Result>> written = triggers.putAsync(ones, Options.DEFAULT);
            List<Result> read = counters.get(READ);
            written.join().forEach(Result::check);
            check(read);
        }
        tally.operations += channels;
    }

    private void check(List<Result> results) {
        for (int i = 0; i < channels; i++) {
            Result result = results.get(i);
            WrongReply.check(result.name(), result.value().asDouble(), ++counts[i]);
        }
    }
}

package io.kicker.bench.internal.clients;

import io.kicker.bench.internal.harness.Harness;
import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.channel.Protocol;
import io.kicker.client.Batch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How many gets a second does each Java client make of the same server? The score counts batches, and
 * {@code :operations} counts gets.
 *
 * <pre>java -jar benchmarks.jar ClientsBenchmark -p channels=1000 -prof gc</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class ClientsBenchmark extends Harness {
    /** A client and its protocol. */
    public enum Library {
        KICKER_CA("Kicker", Protocol.CA, null),
        JCA("JCA", Protocol.CA, "JcaReader"),
        KICKER_PVA("Kicker", Protocol.PVA, null),
        CORE_PVA("core-pva", Protocol.PVA, "CorePvaReader");

        final String label;
        private final Protocol protocol;
        private final @Nullable String reader;

        Library(String title, Protocol protocol, @Nullable String reader) {
            label = title + " over " + protocol;
            this.protocol = protocol;
            this.reader = reader;
        }
    }

    @Param
    public Library library;

    @Param({"1", "100", "1000"})
    public int channels;

    private final long stamp = ScalarValues.firstStamp();
    private List<String> names;
    private Batch batch;
    private @Nullable ClientReader peer;
    private double[] values;

    @Override
    protected void prepare() throws Exception {
        names = BenchDatabase.outputs(channels);
        batch = connect(newClient(), library.protocol, names);
        ScalarValues.write(batch, stamp);
        if (library.reader != null) {
            ClassLoader loader =
                    target().detail(ClassLoader.class).orElse(getClass().getClassLoader());
            ClientReader reader = PeerLoader.reader(library.reader, loader);
            keep(reader::disconnect);
            reader.connect(target().network(), batch.connection(0).orElseThrow().server(), names);
            peer = reader;
            values = new double[channels];
        }
    }

    @Benchmark
    public void get(OperationCount counted) throws Exception {
        if (peer == null) {
            ScalarValues.read(batch, stamp);
        } else {
            Arrays.fill(values, Double.NaN);
            peer.read(values);
            for (int i = 0; i < channels; i++) {
                WrongReply.check(names.get(i), values[i], ScalarValues.value(stamp, i));
            }
        }
        counted.operations += channels;
    }
}

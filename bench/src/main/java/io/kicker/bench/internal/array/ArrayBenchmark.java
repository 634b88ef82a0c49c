package io.kicker.bench.internal.array;

import io.kicker.bench.internal.harness.Harness;
import io.kicker.bench.internal.harness.Scalars;
import io.kicker.bench.internal.harness.Tally;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.Database;
import io.kicker.channel.Protocol;
import io.kicker.client.Batch;
import io.kicker.client.Result;
import io.kicker.pvdata.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How many arrays a second does a server deliver to a client that asks for ten at once, and waits for all of them?
 * The score counts batches, and {@code :operations} counts arrays.
 *
 * <pre>java -jar benchmarks.jar ArrayBenchmark -p size=1000 -p server=kicker,softIocPVA</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class ArrayBenchmark extends Harness {
    @Param({"CA", "PVA"})
    public Protocol protocol;

    /** Doubles in each array. */
    @Param({"1", "10", "100", "1000", "10000", "100000", "1000000"})
    public int size;

    private final long stamp = Scalars.firstStamp();
    private Batch waveforms;
    private List<Result> latest;

    @Override
    protected void prepare() {
        waveforms = connect(newClient(), protocol, Database.waveforms(size));
        var arrays = new ArrayList<double[]>();
        for (int channel = 0; channel < waveforms.names().size(); channel++) {
            var elements = new double[size];
            for (int index = 0; index < size; index++) {
                elements[index] = element(channel, index);
            }
            arrays.add(elements);
        }
        waveforms.put(arrays, WRITE_AND_WAIT).forEach(Result::check);
    }

    @Benchmark
    public void get(Tally tally) {
        latest = waveforms.get(READ);
        for (int channel = 0; channel < latest.size(); channel++) {
            Array array = latest.get(channel).value().asArray();
            if (array.length() != size) {
                throw new WrongReply(latest.get(channel).name() + " has " + array.length() + " elements, not " + size);
            }
            check(array, channel, size - 1);
            check(array, channel, ThreadLocalRandom.current().nextInt(size));
        }
        tally.operations += latest.size();
    }

    @Override
    protected void end() {
        for (int channel = 0; channel < latest.size(); channel++) {
            Array array = latest.get(channel).value().asArray();
            for (int index = 0; index < size; index++) {
                check(array, channel, index);
            }
        }
    }

    private void check(Array array, int channel, int index) {
        if (array.getDouble(index) != element(channel, index)) {
            WrongReply.check(
                    latest.get(channel).name() + "[" + index + "]", array.getDouble(index), element(channel, index));
        }
    }

    private double element(int channel, int index) {
        return Scalars.value(stamp + index, channel);
    }
}

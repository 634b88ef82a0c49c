package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.driver.Doubles;
import io.kicker.bench.internal.driver.LoadClient;
import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.client.Batch;
import io.kicker.client.Result;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How many arrays a second does a server deliver to a client that asks for ten at once, and waits for all of them?
 * The score counts batches, and {@code :operations} counts arrays.
 *
 * <pre>java -jar benchmarks.jar ArrayBenchmark -p size=1000 -p server=kicker,softIocPVA</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class ArrayBenchmark extends ProtocolHarness {
    /** Doubles in each array. */
    @Param({"1", "10", "100", "1000", "10000", "100000", "1000000"})
    public int size;

    private final long stamp = ScalarValues.firstStamp();
    private List<String> names;
    private LoadClient load;

    @Override
    protected void prepare() throws IOException {
        names = BenchDatabase.waveforms(size);
        Batch waveforms = connect(names);
        waveforms
                .put(IntStream.range(0, names.size()).mapToObj(this::elements).toList(), WRITE_AND_WAIT)
                .forEach(Result::check);
        load = loadClient(waveforms.connection(0).orElseThrow(), names, LoadClient.RequestKind.READ);
        load.exchange(this::checkAll);
    }

    private double[] elements(int channel) {
        var elements = new double[size];
        Arrays.setAll(elements, index -> element(channel, index));
        return elements;
    }

    private double element(int channel, int index) {
        return ScalarValues.value(stamp + index, channel);
    }

    @Benchmark
    public void get(OperationCount counted) throws IOException {
        load.exchange(this::checkSome);
        counted.operations += names.size();
    }

    private void checkAll(int channel, Doubles array) throws IOException {
        checkLength(channel, array);
        for (int index = 0; index < size; index++) {
            check(channel, array, index);
        }
    }

    private void checkSome(int channel, Doubles array) throws IOException {
        checkLength(channel, array);
        if (size > 1) {
            check(channel, array, ThreadLocalRandom.current().nextInt(size - 1));
        }
        check(channel, array, size - 1);
    }

    private void checkLength(int channel, Doubles array) {
        if (array.length() != size) {
            throw new WrongReply(names.get(channel) + " has " + array.length() + " elements, not " + size);
        }
    }

    private void check(int channel, Doubles array, int index) throws IOException {
        double got = array.at(index);
        if (got != element(channel, index)) {
            WrongReply.check(names.get(channel) + "[" + index + "]", got, element(channel, index));
        }
    }
}

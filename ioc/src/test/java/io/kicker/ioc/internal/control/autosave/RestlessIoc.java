package io.kicker.ioc.internal.control.autosave;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An IOC to be killed. It prints the least and the greatest of its restored values. Then it gives all its records the
 * next higher number, again and again, and prints each.
 */
final class RestlessIoc {
    private static final int SCALARS = 200;
    private static final int ELEMENTS = 5000;

    private RestlessIoc() {}

    /** Takes a directory, and whether to save before each print, which keeps it in mid-write for most of its time. */
    public static void main(String[] args) throws IOException, InterruptedException {
        String database = IntStream.range(0, SCALARS)
                        .mapToObj("record(ao, v%d) { info(autosaveFields, VAL) }\n"::formatted)
                        .collect(Collectors.joining())
                + "record(waveform, wave) { field(FTVL, DOUBLE) field(NELM, %d) info(autosaveFields, VAL) }"
                        .formatted(ELEMENTS);
        Ioc ioc = Ioc.builder()
                .network(Network.isolated())
                .loadText(database)
                .autosave(Path.of(args[0]))
                .start();
        Channel wave = open(ioc, "wave");
        List<Channel> scalars =
                IntStream.range(0, SCALARS).mapToObj(i -> open(ioc, "v" + i)).toList();

        var restored = new LongSummaryStatistics();
        scalars.forEach(scalar -> restored.accept((long) read(scalar).getDouble()));
        Arrays.stream(Arrays.copyOf(read(wave).getArray().toDoubles(), ELEMENTS))
                .forEach(element -> restored.accept((long) element));
        System.out.println(restored.getMin() + " " + restored.getMax());

        for (long number = restored.getMax() + 1; !System.out.checkError(); number++) {
            var elements = new double[ELEMENTS];
            Arrays.fill(elements, (double) number);
            scalars.forEach(scalar -> put(scalar, elements[0]));
            put(wave, Array.ofDoubles(elements));
            if (Boolean.parseBoolean(args[1])) {
                ioc.shell().execute("manual_save info_settings.req");
            } else {
                Thread.sleep(20);
            }
            System.out.println(number);
        }
    }

    private static Channel open(Ioc ioc, String name) {
        return Objects.requireNonNull(ioc.channels().open(name, Caller.ofIoc(Protocol.LOCAL), Channel.Listener.NONE));
    }

    private static Sample read(Channel channel) {
        var sample = new Sample();
        channel.read(sample);
        return sample;
    }

    private static void put(Channel channel, Object value) {
        channel.put(new Sample().setValue(value), Request.DEFAULT)
                .toCompletableFuture()
                .join();
    }
}

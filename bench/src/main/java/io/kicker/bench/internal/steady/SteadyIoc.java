package io.kicker.bench.internal.steady;

import static io.kicker.bench.internal.server.BenchDatabase.line;

import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.channel.Protocol;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An IOC with a record that keeps time, and loads that a client can set off. They share no link with that record. */
final class SteadyIoc {
    static final String CLOCK = BenchDatabase.PREFIX + "clock";
    static final String UNRELATED = BenchDatabase.PREFIX + "unrelated";
    static final double UNRELATED_VALUE = 7;

    /** The array work goes on while this is 1. */
    static final String ARRAY_SWITCH = BenchDatabase.PREFIX + "arrayWork";

    static final String ARRAY = BenchDatabase.PREFIX + "array";
    static final int ELEMENTS = 1_000_000;
    static final String HUB = BenchDatabase.PREFIX + "hub";

    /** Each has a buffer as large as the array, so they are few, and are processed several times in a scan. */
    private static final int AVERAGES = 16;

    private static final int PASSES = 6;
    private static final int FOLLOWERS = 10_000;

    static final String LAST_AVERAGE = average(AVERAGES - 1);
    static final String LAST_FOLLOWER = BenchDatabase.numbered(FOLLOWERS - 1);

    private SteadyIoc() {}

    static MeasuredServer of(MeasuredServer ioc) {
        return new MeasuredServer(ioc.name(), workspace -> {
            if (ioc.command().isEmpty()) {
                throw new Unavailable("this test must start the server, so it cannot use a remote one");
            }
            Path database = workspace.file(
                    "steady.db", Stream.of(clock(), arrayWork(), links()).flatMap(lines -> lines));
            // With its usual queue of 1,000, Base would drop most of the links' work.
            Path script = workspace.file(
                    "steady.cmd",
                    Stream.of("scanOnceSetQueueSize 100000", "dbLoadRecords(\"" + database + "\")", "iocInit"));
            return workspace.startScript(ioc.command(), script).awaitChannel(CLOCK, Protocol.CA);
        });
    }

    /** The two records that are watched. */
    static Stream<String> clock() {
        return Stream.of(
                line("calc", CLOCK, "field(CALC, \"VAL+1\") field(SCAN, \".1 second\")"),
                line("ao", UNRELATED, "field(VAL, \"" + UNRELATED_VALUE + "\")"));
    }

    private static Stream<String> arrayWork() {
        String passes = IntStream.rangeClosed(1, PASSES)
                .mapToObj(pass -> " field(LNK" + pass + ", \"" + average(0) + "\")")
                .collect(Collectors.joining());
        Stream<String> averages = IntStream.range(0, AVERAGES)
                .mapToObj(number -> line(
                        "compress",
                        average(number),
                        "field(INP, \"%s\") field(ALG, \"N to 1 Average\") field(N, 1000) field(NSAM, 1000) field(FLNK, \"%s\")"
                                .formatted(ARRAY, number + 1 < AVERAGES ? average(number + 1) : "")));
        return Stream.concat(
                Stream.of(
                        line("longout", ARRAY_SWITCH, ""),
                        line("waveform", ARRAY, "field(FTVL, \"DOUBLE\") field(NELM, " + ELEMENTS + ")"),
                        line(
                                "fanout",
                                BenchDatabase.PREFIX + "slowScan",
                                "field(SCAN, \"1 second\") field(SDIS, \"" + ARRAY_SWITCH + "\") field(DISV, 0)"
                                        + passes)),
                averages);
    }

    private static String average(int number) {
        return BenchDatabase.PREFIX + "average:" + number;
    }

    private static Stream<String> links() {
        String fields = "field(INPA, \"" + HUB + " CP\") field(CALC, \"A\")";
        return Stream.concat(
                Stream.of(line("ao", HUB, "")),
                IntStream.range(0, FOLLOWERS).mapToObj(number -> line("calc", BenchDatabase.numbered(number), fields)));
    }
}

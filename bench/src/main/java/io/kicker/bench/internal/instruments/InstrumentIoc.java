package io.kicker.bench.internal.instruments;

import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.channel.Protocol;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An IOC whose script opens ports to {@link MockInstruments}. Each port has a chain of records, which a put sets off. */
final class InstrumentIoc {
    static final int PORTS = 200;

    /** The records in a chain: so many that the client's request is a small part of the work. */
    static final int CHAIN = 50;

    private InstrumentIoc() {}

    static MeasuredServer of(MeasuredServer server, InstrumentDriver driver) {
        return new MeasuredServer(server.name(), workspace -> start(server.command(), driver, workspace));
    }

    static String trigger(InstrumentDriver driver, int port) {
        return BenchDatabase.PREFIX + driver + ":go" + port;
    }

    static String input(InstrumentDriver driver, int number) {
        return BenchDatabase.PREFIX + driver + ":" + number;
    }

    private static RunningServer start(List<String> command, InstrumentDriver driver, Workspace workspace)
            throws IOException {
        if (command.isEmpty()) {
            throw new Unavailable("this test must start the server, so it cannot use a remote one");
        }
        MockInstruments instruments = workspace.keep(new MockInstruments());
        workspace.file(InstrumentDriver.PROTOCOL_FILE, Stream.of(InstrumentDriver.PROTOCOL));
        Path marker = workspace.file("marker.db", Stream.of("record(ai, \"" + BenchDatabase.MARKER + "\") {}"));
        // An IOC that lacks a driver is to start without its records.
        var script = new ArrayList<>(List.of(
                "on error continue",
                "epicsEnvSet(STREAM_PROTOCOL_PATH, \"" + workspace.folder() + "\")",
                load(marker)));
        script.add(load(workspace.file(
                driver + ".db", IntStream.range(0, PORTS).boxed().flatMap(port -> chain(driver, port)))));
        // The ports come last, since each of the modbus module's wakes a thread every millisecond until iocInit has
        // ended.
        String address = instruments.listen(driver, PORTS);
        IntStream.range(0, PORTS).forEach(port -> script.add(driver.configure(driver.name() + port, address)));
        script.add("iocInit");
        Path file = workspace.file("st-" + address.replace(':', '-') + ".cmd", script.stream());
        List<String> words = Stream.concat(command.stream(), Stream.of("-S", file.toString()))
                .toList();
        return workspace
                .start(words, Network.isolated())
                .awaitChannel(BenchDatabase.MARKER, Protocol.CA)
                .withDetail(instruments);
    }

    private static String load(Path database) {
        return "dbLoadRecords(\"" + database + "\")";
    }

    /** The trigger comes last, so that an IOC that gives up at the first unknown DTYP does not have it. */
    private static Stream<String> chain(InstrumentDriver driver, int port) {
        int first = port * CHAIN;
        Stream<String> inputs = IntStream.range(first, first + CHAIN)
                .mapToObj(number -> "record(ai, \"%s\") { field(DTYP, %s) field(INP, \"%s\") field(FLNK, \"%s\") }"
                        .formatted(
                                input(driver, number),
                                driver.dtyp,
                                driver.link(driver.name() + port, number),
                                number + 1 < first + CHAIN ? input(driver, number + 1) : ""));
        String trigger =
                "record(ao, \"%s\") { field(FLNK, \"%s\") }".formatted(trigger(driver, port), input(driver, first));
        return Stream.concat(inputs, Stream.of(trigger));
    }
}

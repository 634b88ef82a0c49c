package io.kicker.cli.internal;

import io.kicker.cli.internal.option.Invocation;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts an IOC and runs the common commands against it, on private loopback ports, so that the launcher learns which
 * classes to put in its class-data archives.
 */
public final class ClassDataTraining {
    private static final String DATABASE = """
            record(ao, "$(P=)set") { field(VAL, 1) field(PINI, YES) field(OUT, "$(P=)read PP") field(EGU, A) }
            record(ai, "$(P=)read") { field(HIGH, 5) field(HSV, MINOR) field(FLNK, "$(P=)count") info(note, none) }
            record(calc, "$(P=)count") { field(SCAN, ".1 second") field(INPA, "$(P=)read CP") field(CALC, "VAL+A") }
            record(calcout, "$(P=)double") { field(INPA, "$(P=)read") field(CALC, "A>0?A*2:0") }
            record(bi, "$(P=)on") { field(ZNAM, Off) field(ONAM, On) }
            record(bo, "$(P=)switch") { field(OUT, "$(P=)on") }
            record(mbbi, "$(P=)state") { field(ZRST, Idle) }
            record(mbbo, "$(P=)mode") { field(ZRST, Idle) }
            record(longin, "$(P=)turns") { field(INP, 3) }
            record(longout, "$(P=)limit") { alias("$(P=)most") }
            record(stringin, "$(P=)status") {}
            record(stringout, "$(P=)name") { field(VAL, text) }
            record(waveform, "$(P=)trace") { field(FTVL, DOUBLE) field(NELM, 8) }
            """;

    private static final String SCRIPT = """
            epicsEnvSet("P", "")
            dbLoadRecords("training.db", "P=$(P)")
            iocInit
            """;

    private final Invocation process;

    ClassDataTraining(Invocation process) {
        this.process = process;
    }

    /** Takes a directory to work in, and then the command that stands for {@code kicker} in the IOC's process. */
    public static void main(String[] args) throws IOException, InterruptedException {
        new ClassDataTraining(Main.setUp())
                .runIn(Path.of(args[0]), List.of(args).subList(1, args.length));
        System.exit(0);
    }

    void runIn(Path directory, List<String> kicker) throws IOException, InterruptedException {
        Files.writeString(directory.resolve("training.db"), DATABASE);
        Files.writeString(directory.resolve("st.cmd"), SCRIPT);
        Network network = Network.isolated();
        var launch = new ProcessBuilder(new ArrayList<>(kicker))
                .directory(directory.toFile())
                .redirectErrorStream(true);
        launch.command().addAll(List.of("ioc", "-m", "P=a:", "-d", "training.db", "st.cmd"));
        // The user's settings could name files to write and hosts to tell. The network's confine it to loopback.
        launch.environment().keySet().removeIf(Settings::covers);
        launch.environment().putAll(network.environment());
        Process ioc = launch.start();
        try (BufferedReader output = ioc.inputReader(StandardCharsets.UTF_8)) {
            try (Writer shell = ioc.outputWriter(StandardCharsets.UTF_8)) { // whose end ends the IOC
                awaitStart(output);
                runClients(network);
                shell.write("dbl\n");
            }
            output.transferTo(process.out());
        }
        if (ioc.waitFor() != 0) {
            throw new IllegalStateException("the IOC failed");
        }
    }

    private void awaitStart(BufferedReader output) throws IOException {
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            process.out().println(line);
            if (line.startsWith("iocRun")) {
                return;
            }
        }
        throw new IllegalStateException("the IOC did not start");
    }

    private void runClients(Network network) {
        for (String protocol : List.of("", "ca://", "pva://")) {
            local(network, "put", protocol + "set", "7");
            local(network, "get", protocol + "read", protocol + "on", protocol + "name", protocol + "trace");
            local(network, "info", protocol + "read");
            local(network, "monitor", "--count", "2", protocol + "count");
        }
        local(network, "get", "-a", "read");
        local(network, "get", "--json", "read");
        kicker(network, List.of("--help"));
    }

    private void local(Network network, String command, String... arguments) {
        var words = new ArrayList<>(List.of(command, "--network", "local", "-w", "30"));
        words.addAll(List.of(arguments));
        kicker(network, words);
    }

    private void kicker(Network network, List<String> words) {
        var invocation = new Invocation(network.environment(), process.in(), process.out(), process.err(), false);
        if (Kicker.run(invocation, words.toArray(String[]::new)) != 0) {
            throw new IllegalStateException("kicker " + String.join(" ", words) + " failed");
        }
    }
}

package io.kicker.cli.internal;

import io.kicker.cli.internal.option.Invocation;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the common commands once, on private loopback ports, so that the launcher learns which classes to put in its
 * class-data archive.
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

    private final Invocation process;

    ClassDataTraining(Invocation process) {
        this.process = process;
    }

    /** Takes a directory to work in. */
    public static void main(String[] args) throws IOException {
        new ClassDataTraining(Main.setUp()).runIn(Path.of(args[0]));
        System.exit(0);
    }

    void runIn(Path directory) throws IOException {
        Path database = Files.writeString(directory.resolve("training.db"), DATABASE);
        Network network = Network.isolated();
        try (Ioc ioc = Ioc.builder().network(network).load(database).start()) {
            for (String protocol : List.of("", "ca://", "pva://")) {
                local(ioc.network(), "put", protocol + "set", "7");
                local(ioc.network(), "get", protocol + "read", protocol + "on", protocol + "name", protocol + "trace");
                local(ioc.network(), "info", protocol + "read");
            }
            local(network, "get", "-a", "read");
            local(network, "get", "--json", "read");
        }
        local(network, "ioc", "-m", "P=a:", "-d", database.toString());
        kicker(network, List.of("--help"));
    }

    private void local(Network network, String command, String... arguments) {
        var words = new ArrayList<>(List.of(command, "--network", "local"));
        words.addAll(List.of(arguments));
        kicker(network, words);
    }

    private void kicker(Network network, List<String> words) {
        var input = new ByteArrayInputStream("dbl\n".getBytes(StandardCharsets.UTF_8));
        var invocation = new Invocation(network.environment(), input, process.out(), process.err(), false);
        if (Kicker.run(invocation, words.toArray(String[]::new)) != 0) {
            throw new IllegalStateException("kicker " + String.join(" ", words) + " failed");
        }
    }
}

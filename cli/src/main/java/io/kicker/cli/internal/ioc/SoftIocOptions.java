package io.kicker.cli.internal.ioc;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags that {@code kicker ioc} shares with softIoc. Their order matters: each -d or -a takes the -m before it. */
final class SoftIocOptions {
    private static final String EXIT_RECORD = "record(sub, \"$(IOC):exit\") { field(SNAM, exit) }";

    @Option(names = "-S", description = "Run without a shell, until stopped.")
    boolean headless;

    @Option(
            names = {"-s", "-v"},
            hidden = true)
    boolean[] ignored = {};

    @Parameters(arity = "0..1", paramLabel = "st.cmd", description = "A start-up script, run after the -d files load.")
    @Nullable
    Path script;

    @Option(
            names = "-m",
            paramLabel = "MACROS",
            description = "Macros for the -d and -a files that follow, as in P=Q1:,N=2.")
    List<String> macros = new ArrayList<>();

    @Option(
            names = "-d",
            paramLabel = "FILE",
            description = "Load a database, a .substitutions file, or structured records from a .json file.")
    List<Path> databases = new ArrayList<>();

    @Option(names = "-a", paramLabel = "FILE", description = "Enforce the access rules of an .acf file.")
    List<Path> accessRules = new ArrayList<>();

    @Option(names = "-D", paramLabel = "FILE", description = "Take scan rates and breakpoint tables from a .dbd file.")
    List<Path> definitions = new ArrayList<>();

    @Option(names = "-x", paramLabel = "PREFIX", description = "Add PREFIX:exit, a put to which ends the IOC.")
    List<String> exitPrefixes = new ArrayList<>();

    /** Not softIoc's, but it takes the -m before it too. */
    @Option(
            names = "--overlay",
            paramLabel = "FILE",
            description = "Load a simulation's overlay, after all other files.")
    List<Path> overlays = new ArrayList<>();

    void runScript(Ioc ioc) {
        if (script != null) {
            ioc.shell().runScript(script, "");
        }
    }

    /** Uses the values up, in the order in which their flags were given. */
    void applyTo(IocBuilder builder, List<String> given) {
        String inForce = "";
        for (String flag : given) {
            switch (flag) {
                case "-m" -> inForce = macros.remove(0);
                case "-d" -> builder.load(databases.remove(0), inForce);
                case "-a" -> builder.accessRules(accessRules.remove(0), inForce);
                case "--overlay" -> builder.overlay(overlays.remove(0), inForce);
                case "-D" -> builder.loadDefinitions(definitions.remove(0));
                case "-x" -> builder.loadText(EXIT_RECORD, Map.of("IOC", exitPrefixes.remove(0)));
                default -> {}
            }
        }
    }
}

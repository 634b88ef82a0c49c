package io.kicker.cli.internal.ioc;

import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.drivers.stream.ProtocolCheck;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.fault.Missing;
import io.kicker.limit.Settings;
import io.kicker.pvdata.PvJson;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reports the faults of databases without running them. */
@Command(
        description =
                "Find the faults of databases, substitutions, access rules, protocol files and start-up scripts, without running them.",
        sortOptions = false,
        footer = {"", "Examples:", "  kicker check -m P=Q1: magnet.db", "  kicker check st.cmd"})
public final class CheckCommand extends KickerCommand {
    private static final String PROTOCOL_PATH = "STREAM_PROTOCOL_PATH";

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "Files, taken as one IOC's. A script is named like st.cmd, st.cmd.Linux or a.iocsh, access rules like a.acf, and a protocol file like a.proto.")
    List<Path> files = new ArrayList<>();

    @Option(names = "-m", paramLabel = "MACROS", description = "Macros for all the files, as in P=Q1:,N=2.")
    List<String> macros = new ArrayList<>();

    @Option(names = "--plugins", paramLabel = "DIR", description = "Look for plug-ins in this directory's jars too.")
    List<Path> plugins = new ArrayList<>();

    @Option(names = "--simulate", description = "Accept what 'kicker ioc --simulate' stands in for, and list it.")
    boolean simulate;

    @Option(names = "--overlay", paramLabel = "FILE", description = "Check a simulation with this overlay.")
    List<Path> overlays = new ArrayList<>();

    @Option(
            names = "--without",
            paramLabel = "NAME",
            description = "Accept what 'kicker ioc --without NAME' leaves out.")
    List<String> without = new ArrayList<>();

    @Option(names = "--strict", description = "Fail on warnings too.")
    boolean strict;

    @Option(names = "--json", description = "Print the faults as JSON.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        IocBuilder builder = Ioc.builder().environment(environment());
        var faults = new ArrayList<Fault>();
        builder.console(new PrintWriter(Writer.nullWriter()), err());
        if (simulate) {
            builder.simulate();
        }
        overlays.forEach(file -> builder.overlay(file, String.join(",", macros)));
        without.forEach(builder::without);
        plugins.forEach(builder::plugins);
        for (Path file : files) {
            if (file.toString().matches("(?is).*\\.(cmd|iocsh)(\\.[\\w-]+)?")) {
                builder.script(file, String.join(",", macros));
            } else if (file.toString().matches("(?is).*\\.acf")) {
                builder.accessRules(file, String.join(",", macros));
            } else if (isProtocol(file)) {
                faults.addAll(
                        ProtocolCheck.faultsOf(file, Settings.of(invocation().environment())));
            } else {
                builder.load(file, String.join(",", macros));
            }
        }
        var missing = new ArrayList<Missing>();
        faults.addAll(builder.check(missing::add));
        if (json) {
            print(PvJson.writeIndented(
                    faults.stream().map(CheckCommand::describe).toList()));
        } else {
            faults.forEach(out()::println);
        }
        out().flush();
        long errors = faults.stream()
                .filter(fault -> fault.level() == Fault.Level.ERROR)
                .count();
        if (!missing.isEmpty()) {
            advise(missing, errors - missing.size(), json ? err() : out());
        }
        err().println(count(errors, "error") + ", " + count(faults.size() - errors, "warning"));
        return errors > 0 || (strict && !faults.isEmpty()) ? FAILED : DONE;
    }

    private void advise(List<Missing> missing, long otherErrors, PrintWriter report) {
        report.println();
        report.println("Kicker lacks:");
        missing.stream()
                .collect(Collectors.groupingBy(
                        Missing::kind, TreeMap::new, Collectors.mapping(Missing::name, Collectors.joining(", "))))
                .forEach((kind, names) -> report.println("  " + kind + ": " + names));
        report.println((otherErrors <= 0 ? "The" : "Apart from " + count(otherErrors, "other error") + ", the")
                + " IOC would start with" + (without.isEmpty() ? ":" : " these flags too:"));
        report.println(missing.stream().map(Missing::flag).distinct().collect(Collectors.joining(" ", "  ", "")));
        report.flush();
    }

    private static boolean isProtocol(Path file) {
        return file.toString().matches("(?is).*\\.prot(o|ocol)?");
    }

    /** Records find the protocol files that are named beside them. */
    private Map<String, String> environment() {
        var variables = new HashMap<>(invocation().environment());
        files.stream()
                .filter(CheckCommand::isProtocol)
                .map(file -> file.toAbsolutePath().getParent())
                .distinct()
                .forEach(folder -> variables.put(
                        PROTOCOL_PATH, folder + File.pathSeparator + variables.getOrDefault(PROTOCOL_PATH, ".")));
        return variables;
    }

    private static Object describe(Fault fault) {
        record Report(String file, int line, int column, String level, String cause, List<Location> loadedFrom) {}
        Location at = fault.location();
        String level = fault.level().name().toLowerCase(Locale.ROOT);
        return new Report(at.file(), at.line(), at.column(), level, fault.cause(), fault.loadedFrom());
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}

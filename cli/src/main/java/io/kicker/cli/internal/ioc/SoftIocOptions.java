package io.kicker.cli.internal.ioc;

import io.kicker.ioc.IocBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The flags that {@code kicker ioc} shares with softIoc. Their order matters: each -d takes the -m before it. */
final class SoftIocOptions {
    private final List<Consumer<IocBuilder>> steps = new ArrayList<>();
    private String macros = "";

    @Option(names = "-S", description = "Run without a shell, until stopped.")
    boolean headless;

    // Picocli calls these with all the values so far, each time that it meets the flag.
    @Option(names = "-m", paramLabel = "MACROS", description = "Macros for the -d files that follow, as in P=Q1:,N=2.")
    void macros(List<String> values) {
        macros = values.isEmpty() ? "" : last(values);
    }

    @Option(
            names = "-d",
            paramLabel = "FILE",
            description = "Load a database, or structured records from a .json file.")
    void database(List<Path> files) {
        if (!files.isEmpty()) {
            Path file = last(files);
            String inForce = macros;
            steps.add(builder -> builder.load(file, inForce));
        }
    }

    void applyTo(IocBuilder builder) {
        steps.forEach(step -> step.accept(builder));
    }

    private static <T> T last(List<T> values) {
        return values.get(values.size() - 1);
    }
}

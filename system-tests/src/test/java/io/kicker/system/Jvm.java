package io.kicker.system;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Command lines for child JVMs that run the tests' own classes. */
public final class Jvm {
    private Jvm() {}

    public static List<String> command(List<String> options, String mainClass, String... arguments) {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1", // In a run this short, the second compiler costs more than it saves.
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(mainClass);
        command.addAll(List.of(arguments));
        return command;
    }
}

package io.kicker.system.fuzz;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A directory with the shortest input for each distinct fault, and its stack trace beside it. */
record Findings(Path directory) {
    private static final String INPUT = ".input";

    void add(byte[] input, Throwable fault) {
        String name = nameOf(fault);
        Path file = directory.resolve(name + INPUT);
        try {
            if (Files.notExists(file) || Files.size(file) > input.length) {
                var trace = new StringWriter();
                fault.printStackTrace(new PrintWriter(trace));
                Files.createDirectories(directory);
                Files.write(file, input);
                Files.writeString(
                        directory.resolve(name + ".txt"), trace.toString().replaceAll("\\p{Cs}", "?"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Path> inputs() throws IOException {
        if (Files.notExists(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(INPUT))
                    .sorted()
                    .toList();
        }
    }

    void remove(Path input) throws IOException {
        Files.delete(input);
        Files.deleteIfExists(Path.of(input.toString().replace(INPUT, ".txt")));
    }

    /** Two faults are the same if one line of Kicker raises them. */
    private static String nameOf(Throwable fault) {
        String place = Arrays.stream(fault.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("io.kicker."))
                .findFirst()
                .map(frame -> frame.getFileName() + "-" + frame.getLineNumber())
                .orElse("library");
        return fault.getClass().getSimpleName() + "-" + place.replace(".java", "");
    }
}

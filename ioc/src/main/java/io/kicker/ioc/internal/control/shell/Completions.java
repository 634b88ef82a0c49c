package io.kicker.ioc.internal.control.shell;

import io.kicker.channel.Source;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import io.kicker.ioc.internal.record.engine.RecordView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Suggests how a word may go on: as a command, a PV, a record's field or a file. */
public record Completions(Shell shell, RecordDirectory directory, Source channels) {
    static final int MOST = 1000;

    /** The words that begin as the last of these does, in order. */
    public List<String> of(List<String> words) {
        String begun = words.get(words.size() - 1);
        return candidates(words, begun)
                .filter(word -> word.startsWith(begun))
                .distinct()
                .sorted()
                .limit(MOST)
                .toList();
    }

    private Stream<String> candidates(List<String> words, String begun) {
        String parameter = words.size() == 1 ? "COMMAND" : parameter(words.get(0), words.size() - 2);
        if (parameter.contains("COMMAND")) {
            return shell.commands().keySet().stream();
        }
        if (parameter.contains("FILE")) {
            return files(begun.substring(0, begun.lastIndexOf('/') + 1));
        }
        return parameter.contains("PV") ? pvs(begun) : Stream.empty();
    }

    private String parameter(String name, int index) {
        ShellCommand command = shell.commands().get(name);
        if (command == null) {
            return name.equals("<") ? "FILE" : "";
        }
        List<String> words = List.of(command.usage().split(" "));
        return index + 1 < words.size() ? words.get(index + 1) : "";
    }

    private Stream<String> pvs(String begun) {
        String name = begun.substring(0, Math.max(0, begun.indexOf('.')));
        RecordView record = directory.find(name);
        return record == null
                ? Stream.concat(directory.names().stream(), channels.names().stream())
                : record.type().allFields().stream().map(field -> name + "." + field.name());
    }

    private Stream<String> files(String folder) {
        try (Stream<Path> entries = Files.list(shell.environment().resolve(folder))) {
            return entries
                    .map(file -> folder + file.getFileName() + (Files.isDirectory(file) ? "/" : ""))
                    .toList()
                    .stream();
        } catch (IOException | InvalidPathException e) {
            return Stream.empty();
        }
    }
}

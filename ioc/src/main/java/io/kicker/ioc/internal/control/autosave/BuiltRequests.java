package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The request files of {@code autosaveBuild}, which gain a line for each database that has a request file of its own. */
public final class BuiltRequests {
    private static final Pattern DATABASE = Pattern.compile("(.*?)\\.(?:db|vdb|template).*");

    /** Other values cannot be part of a PV's name, and would garble the line. */
    private static final Pattern PLAIN = Pattern.compile("[^\\s,\"'\\\\$]*");

    private final AutosaveContext context;

    /** For each file, its suffixes and whether each is switched on. */
    private final Map<Path, Map<String, Boolean>> suffixes = new LinkedHashMap<>();

    private final Set<Path> unwritable = new HashSet<>();

    BuiltRequests(AutosaveContext context) {
        this.context = context;
    }

    /** Switches a suffix on or off, or with {@code *} all that the file has had. A file's first mention empties it. */
    public void set(Path request, String suffix, boolean on) {
        Path file = request.toAbsolutePath().normalize();
        if (!suffixes.containsKey(file)) {
            suffixes.put(file, new LinkedHashMap<>());
            write(file, "", StandardOpenOption.TRUNCATE_EXISTING);
        }
        Map<String, Boolean> known = Objects.requireNonNull(suffixes.get(file));
        if (suffix.isEmpty() || suffix.startsWith("*")) {
            known.replaceAll((name, before) -> on);
        } else {
            known.put(suffix, on);
        }
    }

    public void loaded(Path database, Macros macros) {
        if (suffixes.isEmpty()) {
            return;
        }
        Matcher name = DATABASE.matcher(String.valueOf(database.getFileName()));
        if (name.matches()) {
            suffixes.forEach((file, known) -> known.forEach((suffix, on) -> {
                if (on && exists(name.group(1) + suffix)) {
                    write(
                            file,
                            "file " + name.group(1) + suffix + " " + text(macros) + "\n",
                            StandardOpenOption.APPEND);
                }
            }));
        }
    }

    private boolean exists(String request) {
        return context.paths().requestDirectories().stream()
                .anyMatch(directory -> Files.isRegularFile(directory.resolve(request)));
    }

    private String text(Macros macros) {
        return macros.values(context.engine().settings()).entrySet().stream()
                .filter(macro -> PLAIN.matcher(macro.getValue()).matches())
                .map(macro -> macro.getKey() + "=" + macro.getValue())
                .collect(Collectors.joining(","));
    }

    /** A full disk must not keep the IOC from starting. What a request leaves out stays in its save file. */
    private void write(Path file, String text, StandardOpenOption how) {
        try {
            Files.writeString(file, text, StandardOpenOption.CREATE, how);
        } catch (IOException e) {
            if (unwritable.add(file)) {
                context.warn(file, "autosaveBuild cannot write it: " + LineReader.reason(e));
            }
        }
    }
}

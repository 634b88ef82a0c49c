package io.kicker.ioc.internal.control.autosave.format;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a {@code .req} file: the names of PVs, one to a line, and {@code file NAME MACROS} for those of another. */
public final class RequestFile {
    private static final Limit DEPTH = Limit.of("EPICS_KICKER_MAX_AUTOSAVE_DEPTH", 50, 500);
    /** A few small files that each include the next twice would otherwise take for ever. */
    private static final Limit FILES = Limit.of("EPICS_KICKER_MAX_AUTOSAVE_INCLUDES", 100_000);

    private static final Pattern COMMENT = Pattern.compile("(?:^|\\s)#");
    private static final Pattern INCLUDE =
            Pattern.compile("file(?=[\\s\"])\\s*+(?:\"([^\"]*+)\"|([^\\s,\"]++))(.*+)", Pattern.DOTALL);

    private final List<Path> directories;
    private final Settings settings;
    private final BiConsumer<Location, String> warnings;
    private final Set<String> names = new LinkedHashSet<>();
    private final Set<Path> reading = new HashSet<>();
    private int files;
    private long characters;

    private RequestFile(List<Path> directories, Settings settings, BiConsumer<Location, String> warnings) {
        this.directories = directories;
        this.settings = settings;
        this.warnings = warnings;
    }

    /**
     * The names in a file and in those it includes, each once. As in the autosave module, a line with an undefined
     * macro or a missing file costs only that line.
     *
     * @param directories where files are looked for, before the directory of the one that includes them
     * @throws IOException if the file itself is missing, any cannot be read, or a limit is passed
     */
    public static List<String> read(
            String name,
            String macros,
            List<Path> directories,
            Settings settings,
            BiConsumer<Location, String> warnings)
            throws IOException {
        var reader = new RequestFile(directories, settings, warnings);
        reader.read(reader.find(name, null), Macros.parse(macros), 0);
        return List.copyOf(reader.names);
    }

    private Path find(String name, @Nullable Path includer) throws IOException {
        var candidates = new LinkedHashSet<Path>();
        directories.forEach(directory -> candidates.add(directory.resolve(name)));
        if (includer != null) {
            candidates.add(includer.resolveSibling(name));
        }
        return candidates.stream()
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new IOException("no such request file: " + name + "; tried " + candidates));
    }

    private void read(Path file, Macros macros, int depth) throws IOException {
        if (depth > settings.get(DEPTH)) {
            throw new IOException(file + ": request files nest deeper than " + settings.describe(DEPTH, "levels"));
        }
        // At once, since a macro that it passes on may double at each turn.
        if (!reading.add(file.normalize())) {
            throw new IOException(file + " includes itself");
        }
        try (LineReader lines = LineReader.open(file, settings)) {
            for (String line = next(lines, file); line != null; line = next(lines, file)) {
                var place = new Location(file.toString(), lines.number(), 0);
                String text = expand(line, macros, place);
                characters += Math.max(line.length(), text.length()) + 1L;
                Matcher include = INCLUDE.matcher(text);
                if (include.matches()) {
                    include(include, file, place, depth);
                } else if (!text.isEmpty()) {
                    add(text.split("\\s", 2)[0], place);
                }
                SaveFile.requireRoom(settings, characters, names.size(), why -> new IOException(place + ": " + why));
            }
        }
        reading.remove(file.normalize());
    }

    private static @Nullable String next(LineReader lines, Path file) throws IOException {
        try {
            return lines.readLine();
        } catch (IOException e) {
            throw new IOException(file + " cannot be read: " + LineReader.reason(e), e);
        }
    }

    private String expand(String line, Macros macros, Location place) {
        Matcher comment = COMMENT.matcher(line);
        try {
            return macros.expand(comment.find() ? line.substring(0, comment.start()) : line, settings)
                    .strip();
        } catch (IllegalArgumentException e) {
            warnings.accept(place, String.valueOf(e.getMessage()));
            return "";
        }
    }

    private void add(String name, Location place) {
        if ("#!<".indexOf(name.charAt(0)) >= 0) {
            warnings.accept(place, "a name in a save file cannot begin with " + name.charAt(0));
        } else {
            names.add(name);
        }
    }

    private void include(Matcher line, Path includer, Location place, int depth) throws IOException {
        if (++files > settings.get(FILES)) {
            throw new IOException(place + ": a request includes more than " + settings.describe(FILES, "files"));
        }
        Path file;
        try {
            file = find((line.group(1) == null ? line.group(2) : line.group(1)).strip(), includer);
        } catch (IOException | IllegalArgumentException e) {
            warnings.accept(place, String.valueOf(e.getMessage()));
            return;
        }
        read(file, macrosOf(line.group(3)), depth + 1);
    }

    /** Blanks separate definitions as commas do, and quotes mean nothing. The includer's macros are not passed on. */
    private static Macros macrosOf(String text) {
        var definitions = new ArrayList<StringBuilder>();
        for (String group : text.replace("\"", "").split(",", -1)) {
            StringBuilder open = null;
            for (String word : group.strip().split("\\s++", -1)) {
                if (open == null || word.indexOf('=') > 0) {
                    open = new StringBuilder();
                    definitions.add(open);
                }
                open.append(word);
            }
        }
        return Macros.parse(String.join(",", definitions));
    }
}

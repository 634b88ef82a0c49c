package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.control.autosave.format.SaveFile;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A save file and its backups, by the names that the autosave module gives them. */
record SaveFileCopies(Path file, Settings settings) {
    Path with(String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }

    Path backup() {
        return with("B");
    }

    /** The first so many numbered copies: those that do not exist, and then the oldest. */
    List<Path> sequence(int count) {
        record Dated(Path file, long modified) {}
        return IntStream.range(0, count)
                .mapToObj(number -> with(Integer.toString(number)))
                .map(copy -> new Dated(copy, modified(copy)))
                .sorted(Comparator.comparingLong(Dated::modified))
                .map(Dated::file)
                .toList();
    }

    static long modified(Path file) {
        try {
            return Files.getLastModifiedTime(file).toMillis();
        } catch (IOException missing) {
            return Long.MIN_VALUE;
        }
    }

    /** The file, its backup and so many numbered copies, whether or not they exist. */
    List<Path> newestFirst(int numbered) {
        var all = new ArrayList<>(List.of(file, backup()));
        sequence(numbered).forEach(newer -> all.add(2, newer));
        return all;
    }

    static @Nullable SaveFile readIfWhole(Path file, Settings settings) {
        try {
            return SaveFile.read(file, "", settings);
        } catch (IOException damaged) {
            return null;
        }
    }

    /**
     * Reads the newest copy that is whole; null if there are no copies.
     *
     * @throws IOException if there are some, and none is whole
     */
    @Nullable
    SaveFile readBest(String macros, Predicate<String> isPv, BiConsumer<Location, String> warnings) throws IOException {
        List<Path> candidates = newestFirst(AutosaveSettings.MAX_SEQUENCE_FILES);
        candidates.removeIf(Files::notExists);
        var faults = new ArrayList<String>();
        for (Path candidate : candidates) {
            try {
                SaveFile content = SaveFile.read(candidate, macros, settings);
                // Any text passes for a typed file, but one that has backups was written by an IOC.
                if (candidates.size() > 1
                        && !content.ended()
                        && content.values().keySet().stream().noneMatch(isPv)) {
                    throw new IOException("it has no <END>, and names no PV of this IOC");
                }
                if (!candidate.equals(file)) {
                    faults.add("its backup " + candidate + " is used instead");
                    warnings.accept(Location.of(file.toString()), String.join("; ", faults));
                }
                return content;
            } catch (IOException e) {
                faults.add(candidate.getFileName() + " is not trusted: " + LineReader.reason(e));
            }
        }
        if (faults.isEmpty()) {
            return null;
        }
        throw new IOException("no copy of " + file + " is whole: " + String.join("; ", faults)
                + ". Mend one, or copy a dated copy over it; or move these files away to use the database's values");
    }
}

package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.internal.control.autosave.format.SaveFile;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The copies whose names are a stem and a date. None repeats the one before it, and only the newest are kept. */
record DatedCopies(Path stem, Permissions permissions, Settings settings) {
    private static final Limit COPIES = Limit.of("EPICS_KICKER_MAX_AUTOSAVE_COPIES", 10);

    void add(Path file, String date) throws IOException {
        List<Path> copies = newestFirst();
        SaveFile content = SaveFileCopies.readIfWhole(file, settings);
        if (!copies.isEmpty()
                && (content == null
                        ? Files.mismatch(file, copies.get(0)) < 0
                        : content.equals(SaveFileCopies.readIfWhole(copies.get(0), settings)))) {
            return;
        }
        Path copy = stem.resolveSibling(stem.getFileName() + date);
        for (int number = 2; Files.exists(copy); number++) {
            copy = stem.resolveSibling(stem.getFileName() + date + "-" + number);
        }
        permissions.write(copy, out -> Files.copy(file, out));
        int count = 1;
        for (Path old : copies) {
            // The history that the autosave module left is not Kicker's to delete.
            if ((content == null || SaveFile.isKickers(old, settings)) && ++count > settings.get(COPIES)) {
                Files.deleteIfExists(old);
            }
        }
    }

    private List<Path> newestFirst() throws IOException {
        var name = Pattern.compile(Pattern.quote(String.valueOf(stem.getFileName())) + "\\d{6}-\\d{6}(-\\d+)?");
        try (Stream<Path> files = Files.list(stem.resolveSibling(""))) {
            return files.filter(file ->
                            name.matcher(String.valueOf(file.getFileName())).matches())
                    .sorted(Comparator.comparingLong(SaveFileCopies::modified)
                            .thenComparing(Comparator.naturalOrder())
                            .reversed())
                    .toList();
        }
    }
}

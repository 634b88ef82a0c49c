package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.internal.control.autosave.format.SaveFile;
import io.kicker.ioc.internal.control.autosave.format.SavedValue;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a save file and its backups, but only over what this run restored from or wrote. It knows those by their
 * content, so a share may go and come back. Once sets are being saved, its users hold its monitor.
 */
final class SaveFileWriter implements AutoCloseable {
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("yyMMdd-HHmmss", Locale.ROOT).withZone(ZoneId.systemDefault());

    /** A file is there that this run neither restored from nor wrote. */
    static final class ForeignFileException extends IOException {
        private static final long serialVersionUID = 1;

        ForeignFileException(Path file) {
            super("this run neither restored from " + file.getFileName() + " nor wrote it");
        }
    }

    /** A file with a certain content. */
    record Version(Path file, long checksum) {}

    /** Spares reading a file again while its attributes stay the same. */
    private record Cached(List<?> attributes, Version version) {}

    private final SaveFileCopies copies;
    private final AutosaveSettings settings;
    private final Clock clock;
    private final Map<Path, Cached> cache = new HashMap<>();
    private final Set<Version> replaceable = new HashSet<>();
    private final Set<Path> uncopied = new HashSet<>();
    private @Nullable Map<String, SavedValue> restored;
    private @Nullable Version latest;
    private @Nullable SaveFileLock lock;
    private long sequenced;
    private long dated;
    private boolean sequenceIsBehind;

    SaveFileWriter(Path file, AutosaveSettings settings, Settings limits, Clock clock) {
        copies = new SaveFileCopies(file, limits);
        this.settings = settings;
        this.clock = clock;
        sequenced = clock.nanoTime();
        dated = sequenced;
    }

    Path file() {
        return copies.file();
    }

    void lock() throws IOException {
        if (lock == null || !lock.exists()) {
            close();
            lock = SaveFileLock.on(file());
        }
    }

    /** The file and its backups as they are now. */
    Set<Version> versions() {
        var versions = new HashSet<Version>();
        for (Path copy : copies.newestFirst(AutosaveSettings.MAX_SEQUENCE_FILES)) {
            try {
                Version version = version(copy);
                if (version != null) {
                    versions.add(version);
                }
            } catch (IOException unreadable) {
                // It is left out, and so never replaced.
            }
        }
        return versions;
    }

    /** Lets these be replaced, once they have been copied. */
    void allowReplacing(Set<Version> versions) {
        versions.stream().filter(replaceable::add).forEach(version -> uncopied.add(version.file()));
    }

    void setRestored(Map<String, SavedValue> values) {
        restored = values;
    }

    boolean hasRestored() {
        return restored != null;
    }

    /** The values that were restored, or else those that an earlier set of this run left in the file. */
    Map<String, SavedValue> takeValues() {
        Map<String, SavedValue> values = restored;
        restored = null;
        SaveFile content =
                values != null || replaceable.isEmpty() ? null : SaveFileCopies.readIfWhole(file(), copies.settings());
        return values != null ? values : content != null ? content.values() : Map.of();
    }

    void requireReplaceable() throws IOException {
        for (Path copy : copies.newestFirst(settings.sequenceFiles)) {
            Version version = version(copy);
            if (version != null && !replaceable.contains(version)) {
                throw new ForeignFileException(copy);
            }
        }
    }

    void write(Map<String, SavedValue> values, List<String> unavailable) throws IOException {
        byte[] bytes = SaveFile.write(values, unavailable, date(), copies.settings());
        lock();
        boolean copied = preserve(file(), true);
        preserve(copies.backup(), !copied);
        latest = replace(file(), bytes);
        replace(copies.backup(), bytes);
        sequenceIsBehind = true;
    }

    /** Writes a file that no set follows. Whatever had its name is kept as a dated copy. */
    void writeWithoutBackups(Map<String, SavedValue> values, List<String> unavailable) throws IOException {
        byte[] bytes = SaveFile.write(values, unavailable, date(), copies.settings());
        if (Files.exists(file())) {
            addDatedCopy(file(), copies.with("_"));
        }
        permissions().write(file(), out -> out.write(bytes));
    }

    /** Makes the numbered and the dated copies that are due. */
    void rotate() throws IOException {
        long now = clock.nanoTime();
        if (sequenceIsBehind && now - sequenced >= settings.sequencePeriod.toNanos() && isWritten()) {
            List<Path> sequence = copies.sequence(settings.sequenceFiles);
            if (!sequence.isEmpty()) {
                preserve(sequence.get(0), false);
                replace(sequence.get(0), Files.readAllBytes(file()));
            }
            sequenced = now;
            sequenceIsBehind = false;
        }
        if (!settings.datedPeriod.isZero() && now - dated >= settings.datedPeriod.toNanos() && isWritten()) {
            addDatedCopy(file(), copies.with("_"));
            dated = now;
        }
    }

    /** Whether the file is the one that was written last. */
    boolean isWritten() throws IOException {
        return latest != null && latest.equals(version(file()));
    }

    /** Copies a file that is another run's work, if it is damaged or if asked to, and says whether it was whole. */
    private boolean preserve(Path file, boolean evenIfWhole) throws IOException {
        boolean whole = false;
        if (uncopied.contains(file) && Files.exists(file)) {
            whole = SaveFileCopies.readIfWhole(file, copies.settings()) != null;
            if (!whole) {
                addDatedCopy(file, new SaveFileCopies(file, copies.settings()).with("_RBAD_"));
            } else if (evenIfWhole && settings.datedBackups) {
                addDatedCopy(file, copies.with("_"));
            } else if (evenIfWhole) {
                permissions().write(copies.with(".bu"), out -> Files.copy(file, out));
            }
        }
        uncopied.remove(file);
        return whole;
    }

    private void addDatedCopy(Path file, Path stem) throws IOException {
        new DatedCopies(stem, permissions(), copies.settings()).add(file, date());
    }

    private Version replace(Path file, byte[] bytes) throws IOException {
        requireReplaceable();
        Version old = version(file);
        permissions().write(file, out -> out.write(bytes));
        var checksum = new CRC32C();
        checksum.update(bytes);
        cache.remove(file);
        replaceable.remove(old);
        var version = new Version(file, checksum.getValue());
        replaceable.add(version);
        return version;
    }

    /** Null for a file that is missing. */
    private @Nullable Version version(Path file) throws IOException {
        try {
            BasicFileAttributes read = Files.readAttributes(file, BasicFileAttributes.class);
            List<?> attributes = Arrays.asList(read.fileKey(), read.size(), read.lastModifiedTime());
            Cached cached = cache.get(file);
            if (cached == null || !cached.attributes().equals(attributes)) {
                try (var in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
                    if (read.isRegularFile()) {
                        in.transferTo(OutputStream.nullOutputStream());
                    }
                    cached = new Cached(
                            attributes, new Version(file, in.getChecksum().getValue()));
                }
                cache.put(file, cached);
            }
            return cached.version();
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    private Permissions permissions() {
        return new Permissions(settings.permissions);
    }

    private String date() {
        return DATE.format(Instant.ofEpochSecond(0, clock.epochNanos()));
    }

    /** Gives up the lock. Another set may use the writer afterwards. */
    @Override
    public void close() {
        if (lock != null) {
            lock.close();
            lock = null;
        }
    }
}

package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.internal.control.autosave.format.SaveFile;
import io.kicker.ioc.internal.control.autosave.format.SavedValue;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files that are restored: in two passes around the records' initialisation, or later on request. */
public final class Restores {
    /** When a file is restored. */
    public enum Pass {
        BEFORE_INITIALISATION,
        AFTER_INITIALISATION
    }

    private record RestoreRequest(Pass pass, Supplier<Path> file, String macros, Predicate<SavedField> wanted) {
        Source source() {
            return new Source(file.get(), macros);
        }
    }

    private record Value(Restorer file, SavedField field) {}

    private record Source(Path file, String macros) {}

    private final AutosaveContext context;
    private final List<RestoreRequest> requests = new ArrayList<>();
    private final Function<Path, SaveFileWriter> writers;
    private final Map<Source, Optional<Restorer>> opened = new LinkedHashMap<>();
    private final Set<FieldAddress> restored = new HashSet<>();
    private final List<Value> toCheck = new ArrayList<>();
    private final List<String> outcomes = new ArrayList<>();
    private final Set<Path> optional = new HashSet<>();
    private SaveStatus status = SaveStatus.OK;
    private boolean begun;

    Restores(AutosaveContext context, Function<Path, SaveFileWriter> writers) {
        this.context = context;
        this.writers = writers;
    }

    /** Has a file restored at the start, after those that were named before it. */
    public void add(Pass pass, String name, String macros) {
        if (begun) {
            throw new IllegalStateException(
                    "a file to restore must be named before iocInit; fdbrestore restores one now");
        }
        requests.add(new RestoreRequest(pass, () -> context.paths().saveFile(name), macros, field -> true));
    }

    void add(Pass pass, Path file, Predicate<SavedField> wanted) {
        optional.add(file);
        requests.add(new RestoreRequest(pass, () -> file, "", wanted));
    }

    /**
     * Reads each file once, so that both passes see the same values. A file that is named only for pass 1 gives its
     * read-only fields now, but not its links, which the autosave module leaves as the database has them.
     *
     * @throws IOException if a file has copies and none is whole, in which case nothing has been restored
     */
    void runFirstPass() throws IOException {
        opened.clear();
        for (RestoreRequest request : requests) {
            if (!opened.containsKey(request.source())) {
                opened.put(request.source(), open(request.source()));
            }
        }
        begun = true;
        requests.sort(Comparator.comparing(RestoreRequest::pass));
        run(
                SavedField::load,
                (pass, field) -> field.takesPass0()
                        && (pass == Pass.BEFORE_INITIALISATION || !(field.takesPass1() || field.isLink())));
    }

    void runSecondPass() {
        run(
                SavedField::store,
                (pass, field) -> !field.takesPass0() || (pass == Pass.AFTER_INITIALISATION && field.takesPass1()));
        toCheck.forEach(value -> value.file().checkWhole(value.field()));
        for (RestoreRequest request : requests) {
            values(request)
                    .filter(value -> !restored.contains(value.field().address()))
                    .forEach(value ->
                            value.file().skip(value.field(), request.wanted().test(value.field())));
        }
        opened.forEach((source, restorer) ->
                outcomes.add(restorer.map(Restorer::toString).orElse(source.file() + ": nothing restored")));
        opened.forEach((source, restorer) -> status = status.orWorse(restorer.map(Restorer::status)
                .orElse(
                        optional.contains(source.file())
                                ? SaveStatus.OK
                                : new SaveStatus(
                                        SaveStatus.FAILURE,
                                        "Can't restore " + source.file().getFileName()))));
        opened.clear();
        restored.clear();
        toCheck.clear();
    }

    /** Sets each field once, from the last file that has it. Arrays come last, since a put to another field may clear one. */
    private void run(BiConsumer<SavedField, SavedValue> way, BiPredicate<Pass, SavedField> chosen) {
        var last = new LinkedHashMap<FieldAddress, Value>();
        for (RestoreRequest request : requests) {
            values(request)
                    .filter(value -> request.wanted().test(value.field()) && chosen.test(request.pass(), value.field()))
                    .forEach(value -> last.put(value.field().address(), value));
        }
        last.values().stream()
                .sorted(Comparator.comparing(value -> value.field().isArray()))
                .forEach(value -> value.file().restore(value.field(), way));
        restored.addAll(last.keySet());
        toCheck.addAll(last.values());
    }

    private Stream<Value> values(RestoreRequest request) {
        return opened.getOrDefault(request.source(), Optional.empty()).stream()
                .flatMap(file -> file.fields().stream().map(field -> new Value(file, field)));
    }

    private Optional<Restorer> open(Source source) throws IOException {
        SaveFileWriter writer = writers.apply(source.file());
        // Before the reading, so that files which arrive meanwhile do not pass for restored.
        Set<SaveFileWriter.Version> versions = writer.versions();
        SaveFile content = new SaveFileCopies(source.file(), context.engine().settings())
                .readBest(source.macros(), name -> context.find(name) != null, (place, warning) -> {
                    context.warnings().accept(place, warning);
                    status = begun
                            ? status
                            : status.orWorse(new SaveStatus(
                                    SaveStatus.WARNING,
                                    "Used a backup of " + source.file().getFileName()));
                });
        if (content == null) {
            return Optional.empty();
        } else if (content.incomplete() && !context.settings().incompleteSets) {
            context.warn(source.file(), "it is not restored: incomplete sets are refused");
            return Optional.empty();
        }
        writer.allowReplacing(versions);
        writer.setRestored(content.values());
        return Optional.of(new Restorer(source.file(), content.values(), context, context.kept()));
    }

    /** The worst of what came of the files at the start. */
    SaveStatus status() {
        return status;
    }

    /** What came of each file at the start. */
    public List<String> outcomes() {
        return List.copyOf(outcomes);
    }

    /** Writes a file's values as a client would, and says what came of it. */
    public String restoreNow(String name, String macros) throws IOException {
        requireBegun();
        Path file = context.paths().saveFile(name);
        synchronized (writers.apply(file)) {
            Restorer restorer = open(new Source(file, macros))
                    .orElseThrow(() -> new IOException("there is nothing to restore in " + file));
            restorer.putAll();
            context.kept().watch();
            return restorer.toString();
        }
    }

    /** A line for each PV that has another value than a file gives it. */
    public List<String> differences(String name) throws IOException {
        requireBegun();
        Path file = context.paths().saveFile(name);
        try {
            return new Restorer(
                            file,
                            SaveFile.read(file, "", context.engine().settings()).values(),
                            context,
                            new KeptFields())
                    .differences();
        } catch (IOException e) {
            throw new IOException(file + " cannot be read: " + LineReader.reason(e), e);
        }
    }

    private void requireBegun() {
        if (!begun) {
            throw new IllegalStateException("this must come after iocInit");
        }
    }
}

package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.control.autosave.format.SaveFile;
import io.kicker.ioc.internal.control.autosave.format.SavedValue;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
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

    private record Order(Pass pass, Supplier<Path> file, String macros, Predicate<SavedField> wanted) {
        Source source() {
            return new Source(file.get(), macros);
        }
    }

    private record Value(Restorer file, SavedField setting) {}

    private record Source(Path file, String macros) {}

    private final RecordDirectory directory;
    private final AutosavePaths places;
    private final AutosaveSettings policy;
    private final BiConsumer<Location, String> warnings;
    private final List<Order> orders = new ArrayList<>();
    private final Function<Path, SaveFileWriter> stores;
    private final KeptFields kept;
    private final Map<Source, Optional<Restorer>> opened = new LinkedHashMap<>();
    private final Set<FieldAddress> restored = new HashSet<>();
    private final List<Value> toCheck = new ArrayList<>();
    private final List<String> outcomes = new ArrayList<>();
    private boolean begun;

    Restores(
            RecordDirectory directory,
            AutosavePaths places,
            AutosaveSettings policy,
            Function<Path, SaveFileWriter> stores,
            KeptFields kept,
            BiConsumer<Location, String> warnings) {
        this.stores = stores;
        this.kept = kept;
        this.directory = directory;
        this.places = places;
        this.policy = policy;
        this.warnings = warnings;
    }

    /** Has a file restored at the start, after those that were named before it. */
    public void add(Pass pass, String name, String macros) {
        if (begun) {
            throw new IllegalStateException(
                    "a file to restore must be named before iocInit; fdbrestore restores one now");
        }
        orders.add(new Order(pass, () -> places.saveFile(name), macros, setting -> true));
    }

    void add(Pass pass, Path file, Predicate<SavedField> wanted) {
        orders.add(new Order(pass, () -> file, "", wanted));
    }

    /**
     * Reads each file once, so that both passes see the same values. A file that is named only for pass 1 gives its
     * read-only fields now, but not its links, which the autosave module leaves as the database has them.
     *
     * @throws IOException if a file has copies and none is whole, in which case nothing has been restored
     */
    void runFirstPass() throws IOException {
        opened.clear();
        for (Order order : orders) {
            if (!opened.containsKey(order.source())) {
                opened.put(order.source(), open(order.source()));
            }
        }
        begun = true;
        orders.sort(Comparator.comparing(Order::pass));
        run(
                SavedField::load,
                (pass, setting) -> setting.takesPass0()
                        && (pass == Pass.BEFORE_INITIALISATION || !(setting.takesPass1() || setting.isLink())));
    }

    void runSecondPass() {
        run(
                SavedField::store,
                (pass, setting) ->
                        !setting.takesPass0() || (pass == Pass.AFTER_INITIALISATION && setting.takesPass1()));
        toCheck.forEach(value -> value.file().checkWhole(value.setting()));
        for (Order order : orders) {
            values(order)
                    .filter(value -> !restored.contains(value.setting().address()))
                    .forEach(value ->
                            value.file().skip(value.setting(), order.wanted().test(value.setting())));
        }
        opened.forEach((source, restorer) ->
                outcomes.add(restorer.map(Restorer::toString).orElse(source.file() + ": nothing restored")));
        opened.clear();
        restored.clear();
        toCheck.clear();
    }

    /** Sets each field once, from the last file that has it. Arrays come last, since a put to another field may clear one. */
    private void run(BiConsumer<SavedField, SavedValue> way, BiPredicate<Pass, SavedField> chosen) {
        var last = new LinkedHashMap<FieldAddress, Value>();
        for (Order order : orders) {
            values(order)
                    .filter(value -> order.wanted().test(value.setting()) && chosen.test(order.pass(), value.setting()))
                    .forEach(value -> last.put(value.setting().address(), value));
        }
        last.values().stream()
                .sorted(Comparator.comparing(value -> value.setting().isArray()))
                .forEach(value -> value.file().restore(value.setting(), way));
        restored.addAll(last.keySet());
        toCheck.addAll(last.values());
    }

    private Stream<Value> values(Order order) {
        return opened.getOrDefault(order.source(), Optional.empty()).stream()
                .flatMap(file -> file.settings().stream().map(setting -> new Value(file, setting)));
    }

    private Optional<Restorer> open(Source source) throws IOException {
        SaveFileWriter store = stores.apply(source.file());
        // Before the reading, so that files which arrive meanwhile do not pass for restored.
        Set<SaveFileWriter.Version> versions = store.versions();
        SaveFile content = new SaveFileCopies(source.file())
                .readBest(source.macros(), name -> SavedField.find(directory, name) != null, warnings);
        if (content == null) {
            return Optional.empty();
        } else if (content.incomplete() && !policy.incompleteSets) {
            warnings.accept(Location.of(source.file().toString()), "it is not restored: incomplete sets are refused");
            return Optional.empty();
        }
        store.allowReplacing(versions);
        store.setRestored(content.values());
        return Optional.of(new Restorer(source.file(), content.values(), directory, kept, warnings));
    }

    /** What came of each file at the start. */
    public List<String> outcomes() {
        return List.copyOf(outcomes);
    }

    /** Writes a file's values as a client would, and says what came of it. */
    public String restoreNow(String name, String macros) throws IOException {
        requireBegun();
        Path file = places.saveFile(name);
        synchronized (stores.apply(file)) {
            Restorer restorer = open(new Source(file, macros))
                    .orElseThrow(() -> new IOException("there is nothing to restore in " + file));
            restorer.putAll();
            kept.watch();
            return restorer.toString();
        }
    }

    /** A line for each PV that has another value than a file gives it. */
    public List<String> differences(String name) throws IOException {
        requireBegun();
        Path file = places.saveFile(name);
        try {
            return new Restorer(file, SaveFile.read(file, "").values(), directory, new KeptFields(), warnings)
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

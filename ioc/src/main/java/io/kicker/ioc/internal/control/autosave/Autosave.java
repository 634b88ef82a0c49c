package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.device.Routine;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.control.autosave.Restores.Pass;
import io.kicker.ioc.internal.control.autosave.format.RequestFile;
import io.kicker.ioc.internal.hosting.health.Health;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One IOC's autosave. The thread that sets the IOC up calls {@link #beforeInitialisation}, {@link
 * #afterInitialisation} and {@link #start}. Nothing is saved before the last of them, so the values of a database
 * file never replace saved ones.
 */
public final class Autosave implements AutoCloseable {
    private final @Nullable Path tagsDirectory;
    private final AutosaveContext context;
    private final Map<Path, SaveFileWriter> writers = new ConcurrentHashMap<>();
    private final Health health;
    private final boolean readOnly;
    private final Restores restores;
    private final BuiltRequests built;
    private final ConfigMenus menus;
    private final List<SaveSet> sets = new CopyOnWriteArrayList<>();
    private final Set<String> uncreated = ConcurrentHashMap.newKeySet();
    private final List<Runnable> atStart = new ArrayList<>();
    private volatile @Nullable Saver saver;
    private volatile @Nullable StatusPvs statusPvs;
    private boolean started;
    private boolean closed;

    /**
     * @param tagsDirectory where the fields that {@link AutosaveTags} name are saved without a script's asking, if they are
     * @param readOnly whether those fields are only restored, as a simulation's are
     */
    public Autosave(
            Engine engine,
            Environment environment,
            @Nullable Path tagsDirectory,
            boolean readOnly,
            Health health,
            BiConsumer<Location, String> warnings) {
        this.readOnly = readOnly;
        this.health = health;
        this.tagsDirectory =
                tagsDirectory == null ? null : tagsDirectory.toAbsolutePath().normalize();
        var paths = new AutosavePaths(environment, Objects.toString(this.tagsDirectory, ""));
        context = new AutosaveContext(engine, new AutosaveSettings(), paths, new KeptFields(), warnings);
        restores = new Restores(context, this::writer);
        built = new BuiltRequests(context);
        menus = new ConfigMenus(context, this::named);
    }

    private SaveFileWriter writer(Path file) {
        return writers.computeIfAbsent(
                file,
                absent -> new SaveFileWriter(
                        file,
                        context.settings(),
                        context.engine().settings(),
                        context.engine().clock()));
    }

    public AutosaveSettings settings() {
        return context.settings();
    }

    public AutosavePaths paths() {
        return context.paths();
    }

    public Restores restores() {
        return restores;
    }

    public BuiltRequests built() {
        return built;
    }

    /** Those of {@code configMenu.db}, by name. */
    public Map<String, Routine> routines() {
        return menus.routines();
    }

    /** Has the status PVs of a prefix kept up to date, in place of any others. */
    public synchronized void reportTo(String prefix) {
        atStart.add(() -> {
            Optional.ofNullable(statusPvs).ifPresent(StatusPvs::close);
            var pvs = new StatusPvs(context, prefix, sets, uncreated, () -> saver);
            statusPvs = pvs;
            pvs.start(restores.status());
        });
        if (started) {
            start();
        }
    }

    private boolean isPaused() {
        return Optional.ofNullable(statusPvs).filter(StatusPvs::isDisabled).isPresent();
    }

    /** The PVs that an info tag names. */
    public List<String> tagged(String tag) {
        return AutosaveTags.names(tag, context);
    }

    /** Restores pass 0. It fails if the directory is none, another IOC saves to it, or no copy of a file is whole. */
    public void beforeInitialisation() throws IOException {
        if (tagsDirectory != null) {
            if (Files.exists(tagsDirectory) && !Files.isDirectory(tagsDirectory)) {
                throw new IOException("cannot save to " + tagsDirectory + ": it is not a directory");
            }
            health.add("autosave", this::problem);
            followTags(tagsDirectory);
        }
        restores.runFirstPass();
    }

    private void followTags(Path saveDirectory) throws IOException {
        // A field that has lost its tag takes the database's value. One whose tag has changed keeps the saved one.
        Set<FieldAddress> tagged = new HashSet<>();
        Set<FieldAddress> inSettings = new HashSet<>();
        for (AutosaveTags tags : AutosaveTags.values()) {
            Path file = saveDirectory.resolve(AutosavePaths.savedName(tags.request));
            List<String> names = tagged(tags.tag);
            for (String name : names) {
                FieldAddress address =
                        Objects.requireNonNull(context.find(name)).address();
                tagged.add(address);
                if (tags == AutosaveTags.SETTINGS) {
                    inSettings.add(address);
                }
            }
            restores.add(Pass.BEFORE_INITIALISATION, file, field -> tagged.contains(field.address()));
            restores.add(Pass.AFTER_INITIALISATION, file, field -> inSettings.contains(field.address()));
            if (!readOnly && (!names.isEmpty() || Files.exists(file))) {
                define(tags.request, names, file, List.of(tags.trigger()));
            }
        }
    }

    public void afterInitialisation() {
        restores.runSecondPass();
    }

    /** Starts to save. */
    public synchronized void start() {
        started = true;
        context.kept().watch();
        while (!atStart.isEmpty() && !closed) {
            atStart.remove(0).run();
        }
    }

    /**
     * Has the PVs of a request file saved. If they are already, this adds a trigger.
     *
     * @param replaces whether the triggers so far are to be forgotten, and the request read again
     * @throws IOException if the request cannot be read, or another IOC saves to the file
     */
    public synchronized void create(String request, String macros, SaveTrigger trigger, boolean replaces)
            throws IOException {
        health.add("autosave", this::problem);
        try {
            readAndDefine(request, macros, trigger, replaces);
            uncreated.remove(request);
            menus.setMacros(request, macros);
        } catch (IOException | IllegalArgumentException e) {
            // The IOC may serve on, and must not then pass for one that saves.
            if (sets.stream().noneMatch(set -> set.name().equals(request))) {
                uncreated.add(request);
            }
            throw e;
        }
    }

    private void readAndDefine(String request, String macros, SaveTrigger trigger, boolean replaces)
            throws IOException {
        List<String> names = RequestFile.read(
                request, macros, paths().requestDirectories(), context.engine().settings(), context.warnings());
        if (trigger instanceof SaveTrigger.Update update && started && context.find(update.pv()) == null) {
            throw new IllegalArgumentException("the trigger " + update.pv() + " is not a PV of this IOC");
        }
        Path file = paths().saveFileOf(request);
        if (replaces) {
            file = named(request).writer().file();
            remove(request);
        }
        define(request, names, file, List.of(trigger));
    }

    private synchronized void define(String name, List<String> request, Path file, List<SaveTrigger> triggers)
            throws IOException {
        if (closed) {
            throw new IllegalStateException("the IOC has been closed");
        }
        SaveSet set = savingTo(file).orElse(null);
        if (set == null) {
            set = new SaveSet(name, request, writer(file), context);
            try {
                set.writer().lock();
            } catch (SaveFileLock.TakenException e) {
                throw e;
            } catch (IOException e) {
                // A disk that is full or away is reported by each save, and must not keep the IOC from starting.
            }
            sets.add(set);
        } else if (!set.name().equals(name) || !set.request().equals(request)) {
            throw new IllegalArgumentException("other PVs are already saved to " + file + ", from " + set.name()
                    + "; a reload_ command replaces a set");
        }
        SaveSet defined = set;
        atStart.add(() -> activate(defined, triggers));
        if (started) {
            start();
        }
    }

    private Optional<SaveSet> savingTo(Path file) {
        return sets.stream().filter(set -> set.writer().file().equals(file)).findFirst();
    }

    private void activate(SaveSet set, List<SaveTrigger> triggers) {
        List<String> missing = missing(set);
        if (!missing.isEmpty()) {
            context.warn(set.name(), "not saved, since the IOC lacks them: " + Restorer.some(missing));
        }
        List<String> unrequested = set.contents().unrequested();
        if (!unrequested.isEmpty()) {
            context.warn(
                    set.writer().file(),
                    "no longer asked for by " + set.name() + ": " + Restorer.some(unrequested) + Restorer.KEPT_NOTE);
        }
        Saver running = saver == null ? new Saver(context.engine().clock(), sets, this::isPaused) : saver;
        saver = running;
        triggers.forEach(trigger -> set.add(trigger, running::wake));
    }

    private List<String> missing(SaveSet set) {
        return set.request().stream().filter(name -> context.find(name) == null).toList();
    }

    /** Has a set saved under another name from now on. */
    public synchronized void rename(String request, String saveFile) throws IOException {
        SaveSet old = named(request);
        Path file = paths().saveFile(saveFile);
        if (!started) {
            throw new IllegalStateException("this must come after iocInit");
        } else if (!file.equals(old.writer().file())) {
            define(request, old.request(), file, old.triggers());
            sets.remove(old);
            old.close();
        }
    }

    /** Stops saving a set. Its files stay. */
    public synchronized void remove(String request) {
        if (uncreated.remove(request)) {
            return;
        }
        SaveSet set = named(request);
        sets.remove(set);
        set.finish();
    }

    /** Saves a set, and returns when it is on the disk. */
    public void save(String request) throws IOException {
        active(request).save();
    }

    /** Saves a set even over a file that this run neither restored from nor wrote. */
    public void overwrite(String request) throws IOException {
        active(request).overwrite();
    }

    /** Saves a set without the value that is kept for a PV or, if that is empty, without any that are kept. */
    public void drop(String request, String pv) throws IOException {
        active(request).drop(pv);
    }

    private SaveSet active(String request) {
        SaveSet set = named(request);
        if (saver == null) {
            throw new IllegalStateException("this must come after iocInit");
        }
        return set;
    }

    /** The last of a name, which is the script's if it shares its name with one for tags. */
    private SaveSet named(String request) {
        return sets.stream()
                .filter(set -> set.name().equals(request))
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no save set " + request + "; save_restoreShow lists them"));
    }

    /** A line for each set and, if asked, for each PV that it lacks or whose value it only keeps. */
    public List<String> describe(boolean withPvs) {
        var lines = new ArrayList<String>();
        for (SaveSet set : sets) {
            List<String> missing = missing(set);
            List<String> keptNames = set.kept();
            lines.add("%s: %d PVs, %d not in this IOC, %d kept; %s"
                    .formatted(
                            set.name(),
                            set.request().size(),
                            missing.size(),
                            keptNames.size(),
                            Objects.requireNonNullElse(
                                    set.problem(), "saved to " + set.writer().file())));
            if (withPvs) {
                missing.forEach(name -> lines.add("    no PV " + name));
                keptNames.forEach(name -> lines.add("    kept " + name));
            }
        }
        return lines;
    }

    /** Why values are not being saved, if they are not. It never waits. */
    private Optional<String> problem() {
        Saver running = saver;
        if (running != null && running.hangs()) {
            return Optional.of("the disk with the save files does not answer");
        } else if (!uncreated.isEmpty()) {
            return Optional.of("a save set could not be created; the log says why");
        }
        return sets.stream()
                .filter(set -> set.problem() != null)
                .findFirst()
                .map(set -> set.writer().file().getFileName()
                        + (set.isBlocked()
                                ? " is not saved, since this run neither restored from it nor wrote it; the log says how to go on"
                                : " cannot be saved; the log says why"));
    }

    @Override
    public synchronized void close() {
        Saver running = saver;
        saver = null;
        closed = true;
        Optional.ofNullable(statusPvs).ifPresent(StatusPvs::close);
        if (running == null) {
            sets.forEach(SaveSet::close);
        } else {
            running.close();
        }
    }
}

package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.ioc.fault.Location;
import io.kicker.limit.Limit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loads database and substitutions files into a handler. One thread uses it at a time. */
public final class DbLoader {
    public static final Limit JSON_LENGTH = Limit.of("EPICS_KICKER_MAX_JSON_CHARACTERS", 64 << 20, 1 << 29);

    private final DbHandler handler;
    private final Environment environment;
    private final Faults faults;
    private final StringPool pool = new StringPool();
    private BiConsumer<Path, Macros> listener = (file, macros) -> {};

    public DbLoader(DbHandler handler, Environment environment, Faults faults) {
        this.handler = handler;
        this.environment = environment;
        this.faults = faults;
    }

    /**
     * Finds a file as {@code dbLoadRecords} does: environment variables in its name are expanded, and
     * EPICS_DB_INCLUDE_PATH is searched.
     *
     * @throws IllegalArgumentException if there is no such file
     */
    public Path find(String name) {
        return find(name, "");
    }

    /** Finds a file along a path, or along EPICS_DB_INCLUDE_PATH if that is empty. */
    public Path find(String name, String path) {
        return new SearchPath(environment, path).find(name, null);
    }

    /** Finds a file as {@code dbLoadTemplate} does, for which the working directory comes before the path. */
    public Path findSubstitutions(String name, String path) {
        Path near = environment.resolve(environment.macros().expand(name, environment.settings()));
        return Files.exists(near) ? near : find(name, path);
    }

    /** Has a listener told of each file that is loaded, and of each row's template, but not of what they include. */
    public void onLoaded(BiConsumer<Path, Macros> value) {
        listener = value;
    }

    public void load(Path file, Macros macros) {
        load(file, macros, "");
    }

    /** Loads a file whose includes are looked for along a path, or along EPICS_DB_INCLUDE_PATH if that is empty. */
    public void load(Path file, Macros macros, String path) {
        var load = new Load(macros, path);
        load.read(file, in -> load.parser(in).parseFile());
        listener.accept(file, macros);
    }

    /** Loads a database that is not in a file. Its faults carry the name. */
    public void loadText(String name, String text, Macros macros) {
        var load = new Load(macros, "");
        scan(
                name,
                LineReader.of(text, environment.settings()),
                macros,
                in -> load.parser(in).parseFile());
    }

    /** Loads each template that a substitutions file names, once for each of its rows. */
    public void loadSubstitutions(Path file, Macros macros) {
        Function<String, Path> finder = name -> new SearchPath(environment, "").find(name, file);
        scan(file, null, in -> new SubstitutionsParser(in, macros, finder, this::load, faults).parse());
    }

    private void scan(Path file, @Nullable Macros macros, Consumer<DbScanner> parser) {
        try (LineReader lines = LineReader.open(file, environment.settings())) {
            scan(file.toString(), lines, macros, parser);
        } catch (IOException e) {
            faults.error(Location.of(file.toString()), "cannot be read: " + LineReader.reason(e));
        }
    }

    private void scan(String name, LineReader lines, @Nullable Macros macros, Consumer<DbScanner> parser) {
        try {
            parser.accept(new DbScanner(name, lines, macros, faults, pool));
        } catch (UncheckedIOException e) {
            IOException cause = e.getCause();
            String reason = cause == null ? e.toString() : LineReader.reason(cause);
            faults.error(new Location(name, lines.number(), 0), "cannot be read: " + reason);
        }
    }

    /** What a file shares with those that it includes. */
    final class Load {
        private final Macros macros;
        private final SearchPath path;
        private final Deque<Path> open = new ArrayDeque<>();
        private final Inclusions inclusions = new Inclusions("includes");

        private Load(Macros macros, String directories) {
            path = new SearchPath(environment, directories);
            this.macros = macros;
        }

        SearchPath path() {
            return path;
        }

        DbParser parser(DbScanner in) {
            return new DbParser(in, handler, faults, this);
        }

        /** @throws IllegalArgumentException if the file is missing, or a limit is passed */
        void include(String name, Location from, Consumer<DbScanner> parser) {
            Path file = path.find(name, open.peek());
            Path plain = file.normalize();
            if (open.stream().map(Path::normalize).anyMatch(plain::equals)) {
                throw new IllegalArgumentException(file + " includes itself");
            }
            inclusions.admit(open.size(), environment.settings());
            faults.within(from, () -> read(file, parser));
        }

        private void read(Path file, Consumer<DbScanner> parser) {
            open.push(file);
            try {
                scan(file, macros, parser);
            } finally {
                open.pop();
            }
        }
    }
}

package io.kicker.ioc.internal.loading.dbfile;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The directories in which files are looked for. It starts as EPICS_DB_INCLUDE_PATH, and a file may change it. */
final class SearchPath {
    private final Environment environment;
    private final Set<String> directories = new LinkedHashSet<>();

    /** @param path what takes the place of EPICS_DB_INCLUDE_PATH, unless it is empty */
    SearchPath(Environment environment, String path) {
        this.environment = environment;
        add(path.isEmpty() ? environment.variables().getOrDefault("EPICS_DB_INCLUDE_PATH", "") : path);
    }

    void set(String path) {
        directories.clear();
        add(path);
    }

    void add(String path) {
        for (String directory : path.split(File.pathSeparator, -1)) {
            directories.add(directory.strip());
        }
    }

    /**
     * Finds a file, whose name may hold environment variables. A name without a directory is looked for along the
     * path. Then come the working directory, and the directory of the file that names it.
     *
     * @throws IllegalArgumentException if it is in none of them
     */
    Path find(String written, @Nullable Path namedBy) {
        String name = environment.macros().expand(written, environment.settings());
        Set<Path> candidates = new LinkedHashSet<>();
        if (name.indexOf('/') < 0 && name.indexOf('\\') < 0) {
            for (String directory : directories) {
                candidates.add(environment.resolve(directory).resolve(name));
            }
        }
        candidates.add(environment.resolve(name));
        if (namedBy != null) {
            candidates.add(namedBy.resolveSibling(name));
        }
        for (Path candidate : candidates) {
            if (Files.exists(candidate)) {
                return candidate;
            }
        }
        throw new IllegalArgumentException(
                "no such file: " + name + (candidates.size() > 1 ? "; tried " + candidates : ""));
    }
}

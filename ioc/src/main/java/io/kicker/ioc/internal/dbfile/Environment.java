package io.kicker.ioc.internal.dbfile;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** One IOC's working directory and environment variables. A script can change both, which a JVM cannot do for itself. */
public final class Environment {
    private final Map<String, String> variables;
    private volatile Path directory = Path.of("");

    public Environment(Map<String, String> variables) {
        this.variables = new ConcurrentSkipListMap<>(variables);
    }

    /** Starts as a copy of the process's own. */
    public static Environment ofProcess() {
        return new Environment(System.getenv());
    }

    /** A read-only view, sorted by name. */
    public Map<String, String> variables() {
        return Collections.unmodifiableMap(variables);
    }

    public void set(String name, String value) {
        variables.put(name, value);
    }

    public void unset(String name) {
        variables.remove(name);
    }

    /** The variables as macros, which follow later changes. */
    public Macros macros() {
        return Macros.backedBy(variables);
    }

    public Path directory() {
        return directory;
    }

    public void changeDirectory(Path directory) {
        this.directory = directory;
    }

    /** A file's name, taken from the working directory. */
    public Path resolve(String name) {
        return directory.resolve(name);
    }
}

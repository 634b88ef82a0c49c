package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.limit.Settings;
import io.kicker.network.Network;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** One IOC's working directory and environment variables. A script can change both, which a JVM cannot do for itself. */
public final class Environment {
    private final Map<String, String> variables;
    private final Set<String> changed = ConcurrentHashMap.newKeySet();
    private volatile Settings settings;
    private volatile Path directory = Path.of("");

    public Environment(Map<String, String> variables) {
        this.variables = new ConcurrentSkipListMap<>(variables);
        settings = Settings.of(variables);
    }

    /** What the variables say at this moment. */
    public Settings settings() {
        return settings;
    }

    /** A read-only view, sorted by name. */
    public Map<String, String> variables() {
        return Collections.unmodifiableMap(variables);
    }

    /** A limit's value that is not an amount is refused, with an {@link IllegalArgumentException}. */
    public synchronized void set(String name, String value) {
        if (Settings.covers(name)) {
            var next = new HashMap<>(variables);
            next.put(name, value);
            settings = Settings.of(next);
        }
        variables.put(name, value);
        changed.add(name);
    }

    public synchronized void unset(String name) {
        set(name, "");
        variables.remove(name);
    }

    /**
     * Network settings, with the {@code EPICS_*} variables that have been set or unset here. A simulation is not moved, nor
     * led from an isolated network to the real IOCs of this host.
     */
    public Network applyChanges(Network network, boolean simulating) {
        boolean staysApart = simulating && network.isIsolated();
        Network result = network;
        for (String name : changed) {
            boolean isFixed = name.equals(Network.SIMULATION_PORT)
                    || (staysApart && name.matches("EPICS_(CA|PVA)S?_.*(PORT|ADDR_LIST|NAME_SERVERS)"));
            if (name.startsWith("EPICS_") && !isFixed) {
                result = result.with(name, variables.getOrDefault(name, ""));
            }
        }
        return result;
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

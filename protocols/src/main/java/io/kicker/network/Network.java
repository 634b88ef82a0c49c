package io.kicker.network;

import io.kicker.limit.Settings;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens and a client searches: the {@code EPICS_*} variables, and whether traffic may leave the
 * host. It is immutable.
 */
public final class Network {
    /** The variable that moves the network {@link #simulation}: the first of its ports, or 0 for free ones. */
    public static final String SIMULATION_PORT = "EPICS_KICKER_SIMULATION_PORT";

    /** From a simulation's first port to its last. */
    private static final int SIMULATION_SPAN = 13;

    private enum Kind {
        SITE,
        LOCAL,
        ISOLATED,
        SIMULATION
    }

    private final Kind kind;
    private final Map<String, String> variables;
    private @Nullable Settings settings;

    private Network(Kind kind, Map<String, String> environment) {
        this.kind = kind;
        var kept = new TreeMap<String, String>();
        environment.forEach((name, value) -> {
            if (name.startsWith("EPICS_") && !value.isBlank()) {
                kept.put(name, value.strip());
            }
        });
        if (kind == Kind.SIMULATION) {
            // A list could name a real IOC of this host by its port.
            kept.keySet().removeIf(name -> name.matches("EPICS_(CA|PVA)S?_.*(PORT|ADDR_LIST|NAME_SERVERS)"));
            kept.putAll(simulationPorts(kept.getOrDefault(SIMULATION_PORT, "29064")));
        }
        variables = Collections.unmodifiableMap(kept);
    }

    /** They are as far apart as the usual ones. */
    private static Map<String, String> simulationPorts(String first) {
        if (first.equals("0")) {
            return simulationPorts(0, 0);
        }
        int port = first.matches("\\d{4,5}") ? Integer.parseInt(first) : 0;
        if (port < 1024 || port > 65_523 || (port >= 5052 && port <= 5076)) {
            throw new IllegalArgumentException(SIMULATION_PORT + " is \"" + first
                    + "\", but must be 0 or a port from 1024 to 65523, and not from 5052 to 5076, where real IOCs are");
        }
        return simulationPorts(port, 1);
    }

    private static Map<String, String> simulationPorts(int first, int step) {
        return Map.of(
                "EPICS_CA_SERVER_PORT", String.valueOf(first),
                "EPICS_CA_REPEATER_PORT", String.valueOf(first + step),
                "EPICS_PVA_SERVER_PORT", String.valueOf(first + 11 * step),
                "EPICS_PVA_BROADCAST_PORT", String.valueOf(first + 12 * step));
    }

    /** Follows this process's {@code EPICS_*} variables and their usual defaults, as softIoc and caget do. */
    public static Network site() {
        return site(System.getenv());
    }

    /** Follows the given {@code EPICS_*} variables. An empty one counts as unset. */
    public static Network site(Map<String, String> environment) {
        return new Network(Kind.SITE, environment);
    }

    /** Keeps all traffic on loopback, whatever the address lists say. The ports are still the variables'. */
    public static Network local() {
        return local(System.getenv());
    }

    public static Network local(Map<String, String> environment) {
        return new Network(Kind.LOCAL, environment);
    }

    /**
     * Loopback, at ports where there are only other simulations. The usual variables' ports and address lists have no
     * effect on it; {@link #SIMULATION_PORT} moves it.
     */
    public static Network simulation() {
        return simulation(System.getenv());
    }

    public static Network simulation(Map<String, String> environment) {
        return new Network(Kind.SIMULATION, environment);
    }

    /**
     * Loopback, on ports that are free now, for tests. Servers and clients that share the result find each other,
     * and nothing else.
     */
    public static Network isolated() {
        int first = FreePorts.take(4);
        return new Network(
                Kind.ISOLATED,
                Map.of(
                        "EPICS_CA_SERVER_PORT", String.valueOf(first),
                        "EPICS_CA_REPEATER_PORT", String.valueOf(first + 1),
                        "EPICS_PVA_SERVER_PORT", String.valueOf(first + 2),
                        "EPICS_PVA_BROADCAST_PORT", String.valueOf(first + 3)));
    }

    /** A copy in which each port that is given as 0 is one that is free now. */
    public Network withFreePorts() {
        if (isSimulation()) {
            return "0".equals(variables.get(SIMULATION_PORT))
                    ? with(SIMULATION_PORT, String.valueOf(FreePorts.take(SIMULATION_SPAN)))
                    : this;
        }
        Network result = this;
        for (var variable : variables.entrySet()) {
            if (variable.getKey().matches("EPICS_(CA|PVA)S?_(SERVER|BROADCAST|REPEATER)_PORT")
                    && variable.getValue().equals("0")) {
                result = result.with(variable.getKey(), String.valueOf(FreePorts.take(1)));
            }
        }
        return result;
    }

    /** A copy with one variable changed. */
    public Network with(String variable, String value) {
        if (!variable.startsWith("EPICS_")) {
            throw new IllegalArgumentException(variable + " is not an EPICS variable");
        }
        var changed = new TreeMap<>(variables);
        changed.put(variable, value);
        return new Network(kind, changed);
    }

    /** Whether traffic is kept on loopback. */
    public boolean isLocal() {
        return kind != Kind.SITE;
    }

    /** Whether this network is from {@link #isolated}. */
    public boolean isIsolated() {
        return kind == Kind.ISOLATED;
    }

    /** Whether this is the network {@link #simulation}. */
    public boolean isSimulation() {
        return kind == Kind.SIMULATION;
    }

    /**
     * The variables that give another EPICS program these settings. On a local network they confine it to loopback.
     */
    public Map<String, String> environment() {
        if (!isLocal()) {
            return variables;
        }
        var confined = new TreeMap<>(variables);
        for (String family : new String[] {"EPICS_CA", "EPICS_PVA"}) {
            confined.put(family + "_AUTO_ADDR_LIST", "NO");
            confined.put(family + "_ADDR_LIST", "127.0.0.1");
            confined.put(family + "_NAME_SERVERS", "");
            confined.put(family + "S_INTF_ADDR_LIST", "127.0.0.1");
            confined.put(family + "S_AUTO_BEACON_ADDR_LIST", "NO");
            confined.put(family + "S_BEACON_ADDR_LIST", "127.0.0.1");
        }
        if (isSimulation()) {
            // Only a broadcast reaches every simulation of the host.
            confined.put("EPICS_CA_ADDR_LIST", "127.0.0.1 127.255.255.255");
        }
        return Collections.unmodifiableMap(confined);
    }

    /** The variables in force, without the empty ones. */
    public Map<String, String> variables() {
        return variables;
    }

    /**
     * The settings of a server or client on this network.
     *
     * @throws IllegalArgumentException if a limit's variable is not an amount
     */
    public synchronized Settings settings() {
        if (settings == null) {
            settings = Settings.of(variables);
        }
        return settings;
    }

    @Override
    public String toString() {
        return (isIsolated() ? Kind.LOCAL : kind).name().toLowerCase(Locale.ROOT);
    }
}

package io.kicker.ioc.internal.record.simulation;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.kicker.network.Network;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The few lines in which a simulation tells the operator what is not real. */
public final class SimulationSummary {
    /** The most names in a line. */
    private static final int MOST_NAMES = 40;

    private final List<String> lines = new ArrayList<>();

    SimulationSummary(int records, Network network, double speed) {
        String pace = speed == 1
                ? ""
                : "at " + BigDecimal.valueOf(speed).stripTrailingZeros().toPlainString() + " times real speed, ";
        lines.add("Simulation of " + records + (records == 1 ? " record, " : " records, ") + pace + reach(network)
                + ". Nothing is saved");
    }

    private static String reach(Network network) {
        if (network.isSimulation() || network.isIsolated()) {
            return "apart from real IOCs";
        }
        return network.isLocal()
                ? "on loopback, where its links can reach this host's real IOCs"
                : "ON THE SITE'S NETWORK: its links can reach real IOCs";
    }

    /** How clients reach the network of simulations. */
    public static List<String> directions(Network network) {
        var lines = new ArrayList<String>();
        String port = network.variables().get(Network.SIMULATION_PORT);
        lines.add("Kicker's clients reach it with --network simulation"
                + (port == null ? "" : " and " + Network.SIMULATION_PORT + "=" + port) + ", and other tools with:");
        for (String family : List.of("EPICS_CA_", "EPICS_PVA_")) {
            lines.add(network.environment().entrySet().stream()
                    .filter(variable -> variable.getKey().matches(family + ".*(PORT|ADDR_LIST|NAME_SERVERS)"))
                    .map(variable ->
                            variable.getKey() + "=" + variable.getValue().replaceFirst(".* .*", "'$0'"))
                    .collect(joining(" ", "  export ", "")));
        }
        return lines;
    }

    void simulated(String kind, Stream<String> uses) {
        add("simulated " + kind, uses);
    }

    void inert(String kind, Stream<String> uses) {
        add("inert " + kind, uses);
    }

    /** Lists the names, the most used first. */
    void add(String heading, Stream<String> uses) {
        Map<String, Long> counts = uses.collect(groupingBy(name -> name, TreeMap::new, counting()));
        if (counts.isEmpty()) {
            return;
        }
        String names = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_NAMES)
                .map(use -> use.getValue() == 1 ? use.getKey() : use.getKey() + " (" + use.getValue() + ")")
                .collect(joining(", "));
        int others = counts.size() - MOST_NAMES;
        lines.add("  " + heading + ": " + names + (others > 0 ? " and " + others + " more" : ""));
    }

    List<String> lines() {
        return lines.size() > 1 ? List.copyOf(lines) : List.of(lines.get(0), "  nothing needed a stand-in");
    }
}

package io.kicker.testing;

import io.kicker.ca.shared.Repeater;
import io.kicker.network.Network;
import io.kicker.network.shared.Transport;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A test IOC's ports, and the settings that lead to them and to its neighbours'. */
final class TestPorts {
    private static final Map<String, String> SEARCH_PORT_BY_LIST =
            Map.of("EPICS_CA_ADDR_LIST", "EPICS_CA_SERVER_PORT", "EPICS_PVA_ADDR_LIST", "EPICS_PVA_BROADCAST_PORT");

    private final List<TestPorts> neighbours = new CopyOnWriteArrayList<>();
    private @Nullable Network ports;
    private @Nullable Transport repeater;

    void add(TestPorts neighbour) {
        neighbours.add(neighbour);
    }

    /** Chosen late, since they are only known to be free at that moment. */
    private synchronized Network ports() {
        if (ports == null) {
            ports = Network.isolated();
        }
        return ports;
    }

    Network network() {
        Network network = ports();
        for (var list : SEARCH_PORT_BY_LIST.entrySet()) {
            String addresses = Stream.concat(Stream.of(this), neighbours.stream())
                    .map(each -> "127.0.0.1:" + each.ports().variables().get(list.getValue()))
                    .collect(Collectors.joining(" "));
            network = network.with(list.getKey(), addresses);
        }
        return network;
    }

    Map<String, String> environment() {
        startRepeater();
        Network network = network();
        var variables = new TreeMap<>(network.environment());
        variables.putAll(network.variables());
        return Collections.unmodifiableMap(variables);
    }

    /** Other libraries hear beacons through it, and without it would start one that outlives the test. */
    private synchronized void startRepeater() {
        if (repeater == null) {
            repeater = new Transport("kicker-repeater", 1);
            Repeater.tryStart(repeater, ports()).awaitUninterruptibly();
        }
    }

    synchronized void stopRepeater() {
        if (repeater != null) {
            repeater.close();
            repeater = null;
        }
    }
}

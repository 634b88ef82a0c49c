package io.kicker.client.internal;

import io.kicker.channel.Protocol;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * One protocol's {@code EPICS_*} variables, checked.
 *
 * @param port where UDP searches go, unless an entry says otherwise
 * @param serverPort likewise for TCP
 * @param longestPauseWithBeacons in place of the longest pause, while beacons would tell of a new server
 * @param silence how long a server may say nothing before it counts as lost
 */
public record SearchSettings(
        Protocol protocol,
        int port,
        int serverPort,
        List<InetSocketAddress> listed,
        boolean automatic,
        List<InetSocketAddress> nameServers,
        Duration longestPause,
        Duration longestPauseWithBeacons,
        Duration silence) {

    static SearchSettings of(Protocol protocol, Network network) {
        Settings settings = network.settings();
        boolean ca = protocol == Protocol.CA;
        String prefix = prefixOf(protocol);
        int serverPort = settings.port(ca ? 5064 : 5075, prefix + "SERVER_PORT");
        int port = ca ? serverPort : settings.port(5076, prefix + "BROADCAST_PORT");
        return new SearchSettings(
                protocol,
                port,
                serverPort,
                Addresses.listed(network, port, prefix + "ADDR_LIST"),
                settings.flag(true, prefix + "AUTO_ADDR_LIST"),
                Addresses.listed(network, serverPort, prefix + "NAME_SERVERS"),
                settings.seconds(Duration.ofSeconds(5), prefix + "MAX_SEARCH_PERIOD"),
                // As libca and PVXS. Some pvAccess servers send no beacons.
                settings.seconds(Duration.ofSeconds(ca ? 300 : 35), prefix + "MAX_SEARCH_PERIOD"),
                settings.seconds(Duration.ofSeconds(30), prefix + "CONN_TMO"));
    }

    private static String prefixOf(Protocol protocol) {
        return "EPICS_" + protocol + "_";
    }

    /** How the variables' names start. */
    public String prefix() {
        return prefixOf(protocol);
    }

    /** Where UDP searches go: to these entries, and to the automatic addresses. Host names are looked up. */
    public List<InetSocketAddress> destinations(Network network, List<InetSocketAddress> entries) {
        var all = new LinkedHashSet<>(Addresses.destinations(network, entries, automatic, port));
        // pvAccess servers pass a search on to each other, and a real broadcast reaches the whole host anyway.
        if (protocol == Protocol.CA
                && (network.isLocal() || (automatic && Addresses.broadcasts().isEmpty()))) {
            all.add(new InetSocketAddress(Addresses.LOOPBACK_BROADCAST, port));
        }
        return List.copyOf(all);
    }
}

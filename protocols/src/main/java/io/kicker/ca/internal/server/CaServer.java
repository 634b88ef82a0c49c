package io.kicker.ca.internal.server;

import io.kicker.ca.shared.CaFraming;
import io.kicker.channel.Protocol;
import io.kicker.network.Network;
import io.kicker.network.internal.ServerContext;
import io.kicker.network.shared.Addresses;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;

/**
 * Serves a source's channels over Channel Access, until the context's transport is closed.
 *
 * @param port the TCP port
 */
public record CaServer(int port) {
    static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

    private static final int DEFAULT_PORT = 5064;

    /** Listens for circuits, answers searches and sends beacons. */
    public static CaServer start(ServerContext context) throws IOException {
        Network network = context.network();
        int wanted = network.settings().port(DEFAULT_PORT, "EPICS_CAS_SERVER_PORT", "EPICS_CA_SERVER_PORT");
        List<InetAddress> listed = Addresses.interfaces(network, "EPICS_CAS_INTF_ADDR_LIST");
        List<InetAddress> groups =
                listed.stream().filter(InetAddress::isMulticastAddress).toList();
        List<InetAddress> interfaces = groups.size() == listed.size()
                ? List.of(Addresses.WILDCARD)
                : listed.stream()
                        .filter(address -> !address.isMulticastAddress())
                        .toList();
        Duration timeout = network.settings().seconds(DEFAULT_TIMEOUT, "EPICS_CA_CONN_TMO");
        var beacons = new CaBeacons(network);

        int port = context.listen(
                Protocol.CA,
                CaFraming.INSTANCE,
                interfaces,
                wanted,
                () -> new CaServerCircuit(context.source(), context.resources(), timeout));
        for (InetAddress address : interfaces) {
            var searches = CaSearchPort.open(context, address, groups, wanted == 0 ? port : wanted, port);
            beacons.start(searches.socket(), searches.broadcast(), port);
        }
        return new CaServer(port);
    }
}

package io.kicker.proxy.shared;

import io.kicker.channel.Protocol;
import io.kicker.network.Network;
import io.kicker.network.Wire;
import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Relays searches and connections to the IOCs of one host. Every search reply is changed to name the proxy, so that
 * clients cannot go round it.
 */
public final class Proxy implements AutoCloseable {
    private static final int ATTEMPTS = 5;

    private final Transport transport;
    private final Transport searches;
    private final Ports ports;

    /** The ports of a server: Channel Access has one number for UDP and TCP, and pvAccess has two. */
    public record Ports(int ca, int pvaSearch, int pvaServer) {
        public static final Ports ANY_FREE = new Ports(0, 0, 0);

        /** Where a client with these settings looks for servers. */
        public static Ports searchedOn(Network network) {

            return new Ports(
                    network.settings().port(5064, "EPICS_CA_SERVER_PORT"),
                    network.settings().port(5076, "EPICS_PVA_BROADCAST_PORT"),
                    network.settings().port(5075, "EPICS_PVA_SERVER_PORT"));
        }
    }

    /** The host whose IOCs are served. */
    public record Target(InetAddress host, Ports ports) {}

    private Proxy(Transport transport, Transport searches, Wire wire, Target target, Network network, Ports own)
            throws IOException {
        this.transport = transport;
        this.searches = searches;

        InetAddress listenAt = network.isLocal() ? Addresses.LOOPBACK : Addresses.WILDCARD;
        var context = new ProxyListeners.Context(transport, wire, network.settings(), listenAt, target.host());
        var ca = new ProxyListeners(context, Protocol.CA, searches.loops());
        var pva = new ProxyListeners(context, Protocol.PVA, searches.loops());
        int caPort = new CaSearches(
                        searches,
                        ca,
                        ca.open(target.ports().ca(), own.ca()),
                        target.ports().ca())
                .port();
        int pvaPort = pva.open(target.ports().pvaServer(), own.pvaServer());
        int searchPort =
                PvaSearches.start(searches, pva, own.pvaSearch(), target.ports().pvaSearch());
        ports = new Ports(caPort, searchPort, pvaPort);
    }

    /**
     * Starts a proxy.
     *
     * @param network whether it listens on loopback or everywhere
     * @param own the ports to listen on; 0 for any that is free
     */
    public static Proxy start(Wire wire, Target target, Network network, Ports own) throws IOException {
        boolean thisHost =
                target.host().isLoopbackAddress() || NetworkInterface.getByInetAddress(target.host()) != null;
        Ports theirs = target.ports();
        if (target.host().isAnyLocalAddress() || target.host().isMulticastAddress()) {
            throw new IllegalArgumentException(target.host().getHostAddress() + " is not the address of one host");
        } else if (thisHost
                && (own.ca() == theirs.ca()
                        || own.pvaSearch() == theirs.pvaSearch()
                        || own.pvaServer() == theirs.pvaServer())) {
            throw new IllegalArgumentException(
                    "the proxy needs other ports than the IOC on this host, or it would relay to itself");
        }
        for (int attempt = 1; ; attempt++) {
            try {
                return open(wire, target, network, own);
            } catch (IOException e) {
                // Channel Access needs one number for TCP and UDP, and the free TCP port may be taken for UDP.
                if (own.ca() != 0 || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private static Proxy open(Wire wire, Target target, Network network, Ports own) throws IOException {
        var transport = new Transport("kicker-proxy", 1);
        var searches = new Transport("kicker-proxy-search", 1);
        try {
            return new Proxy(transport, searches, wire, target, network, own);
        } catch (IOException | RuntimeException e) {
            searches.close();
            transport.close();
            throw e;
        }
    }

    public Ports ports() {
        return ports;
    }

    /** The variables that send a client on this host through the proxy, and nowhere else. */
    public Map<String, String> clientEnvironment() {
        var variables = new LinkedHashMap<String, String>();
        variables.put("EPICS_CA_AUTO_ADDR_LIST", "NO");
        variables.put("EPICS_CA_ADDR_LIST", "127.0.0.1");
        variables.put("EPICS_CA_SERVER_PORT", String.valueOf(ports.ca()));
        variables.put("EPICS_PVA_AUTO_ADDR_LIST", "NO");
        variables.put("EPICS_PVA_ADDR_LIST", "127.0.0.1");
        variables.put("EPICS_PVA_BROADCAST_PORT", String.valueOf(ports.pvaSearch()));
        return variables;
    }

    @Override
    public void close() {
        searches.close();
        transport.close();
    }
}

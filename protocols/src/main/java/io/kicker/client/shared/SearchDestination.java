package io.kicker.client.shared;

import io.kicker.channel.Failure;
import io.kicker.client.internal.Endpoint;
import io.kicker.client.internal.SearchSettings;
import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Somewhere that the client searches, and why.
 *
 * @param address unresolved if its host is unknown or out of bounds
 * @param listed whether the user named it
 * @param problem why nothing can be sent there
 */
record SearchDestination(
        String text,
        InetSocketAddress address,
        boolean overTcp,
        boolean listed,
        String origin,
        @Nullable String problem) {

    /** Host names are looked up. */
    static List<SearchDestination> allOf(SearchSettings settings, Network network) {
        var places = new ArrayList<SearchDestination>();
        settings.listed().forEach(entry -> places.add(listed(entry, false, settings.prefix() + "ADDR_LIST", network)));
        for (InetSocketAddress address : settings.destinations(network, List.of())) {
            if (places.stream().noneMatch(place -> place.address.equals(address))) {
                String origin = network.isLocal()
                        ? "--network " + network
                        : settings.prefix() + "AUTO_ADDR_LIST (" + interfaceOf(address.getAddress()) + ")";
                places.add(new SearchDestination(
                        Endpoint.text(address), address, false, false, origin, udpProblem(address)));
            }
        }
        settings.nameServers()
                .forEach(entry -> places.add(listed(entry, true, settings.prefix() + "NAME_SERVERS", network)));
        return places;
    }

    private static SearchDestination listed(
            InetSocketAddress entry, boolean overTcp, String variable, Network network) {
        List<InetSocketAddress> resolved = Addresses.resolve(network, List.of(entry));
        if (resolved.isEmpty()) {
            String problem = network.isLocal()
                    ? "it is not on loopback, and the network is " + network
                    : "the host's name is unknown";
            return new SearchDestination(Endpoint.text(entry), entry, overTcp, true, variable, problem);
        }
        InetSocketAddress address = resolved.get(0);
        String number = address.getAddress().getHostAddress();
        String text = Endpoint.text(entry) + (entry.getHostString().equals(number) ? "" : " (" + number + ")");
        return new SearchDestination(text, address, overTcp, true, variable, overTcp ? null : udpProblem(address));
    }

    /** Connecting a UDP socket sends nothing, but has the kernel look for a route. */
    private static @Nullable String udpProblem(InetSocketAddress address) {
        if (address.getAddress() instanceof Inet6Address) {
            return "UDP searches are IPv4 only";
        }
        try (var socket = DatagramChannel.open(StandardProtocolFamily.INET)) {
            socket.setOption(StandardSocketOptions.SO_BROADCAST, true).connect(address);
            return null;
        } catch (IOException e) {
            return Failure.describe(e);
        }
    }

    private static String interfaceOf(InetAddress broadcast) {
        try {
            return NetworkInterface.networkInterfaces()
                    .filter(device -> device.getInterfaceAddresses().stream()
                            .anyMatch(own -> broadcast.equals(own.getBroadcast())))
                    .map(NetworkInterface::getName)
                    .findFirst()
                    .orElse("loopback");
        } catch (SocketException e) {
            return "an interface";
        }
    }
}

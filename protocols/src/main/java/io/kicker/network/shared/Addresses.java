package io.kicker.network.shared;

import io.kicker.network.Network;
import io.kicker.network.internal.OwnAddresses;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns address lists into addresses. Host names are looked up, so none of this may run on an event loop. */
public final class Addresses {
    private static final Logger LOG = LoggerFactory.getLogger(Addresses.class);
    private static final Pattern ENTRY = Pattern.compile("([\\w.-]+|\\[[\\w:.%]+])(?::(\\d+))?(?:,\\d+)?(?:@[^,@]+)?");

    public static final InetAddress LOOPBACK = NetUtil.createInetAddressFromIpAddressString("127.0.0.1");
    public static final InetAddress WILDCARD = NetUtil.createInetAddressFromIpAddressString("0.0.0.0");

    /** Reaches all servers on this host, where a datagram to 127.0.0.1 reaches only one. */
    public static final InetAddress LOOPBACK_BROADCAST =
            NetUtil.createInetAddressFromIpAddressString("127.255.255.255");

    private Addresses() {}

    /**
     * The {@code host[:port]} entries of the first variable that is set, none of them resolved yet. What follows a comma
     * or {@code @} in an entry (a multicast group's time to live and interface) is passed over.
     */
    public static List<InetSocketAddress> listed(Network network, int defaultPort, String... names) {
        Function<String, List<InetSocketAddress>> parser = text -> Stream.of(text.split("\\s+"))
                .map(entry -> parse(entry, defaultPort))
                .toList();
        return network.settings().read(List.of(), "host[:port] entries, separated by spaces", parser, names);
    }

    /** One entry of an address list, not resolved. A bad one is an {@link IllegalArgumentException}. */
    public static InetSocketAddress parse(String entry, int defaultPort) {
        Matcher parts = ENTRY.matcher(entry);
        if (!parts.matches()) {
            throw new IllegalArgumentException(entry + " is not host[:port]");
        }
        return InetSocketAddress.createUnresolved(
                parts.group(1), parts.group(2) == null ? defaultPort : Integer.parseInt(parts.group(2)));
    }

    /** Where a server listens: those of the variable's interfaces, else all; on a local network, loopback. */
    public static List<InetAddress> interfaces(Network network, String variable) throws IOException {
        if (network.isLocal()) {
            return List.of(LOOPBACK);
        }
        var interfaces = new LinkedHashSet<InetAddress>();
        for (InetSocketAddress entry : listed(network, 0, variable)) {
            try {
                interfaces.add(requireOwn(InetAddress.getByName(entry.getHostString()), variable));
            } catch (UnknownHostException e) {
                throw new IOException(variable + " names " + entry.getHostString() + ", which is unknown", e);
            }
        }
        return interfaces.isEmpty() || interfaces.contains(WILDCARD) ? List.of(WILDCARD) : List.copyOf(interfaces);
    }

    private static InetAddress requireOwn(InetAddress address, String variable) throws IOException {
        if (!address.isMulticastAddress()) {
            try (var probe = new Socket()) {
                probe.bind(new InetSocketAddress(address, 0));
            } catch (SocketException e) {
                throw new IOException(
                        variable + " names " + address.getHostAddress() + ", which is not an address of this host", e);
            }
        }
        return address;
    }

    /**
     * Where searches or beacons go: the listed addresses and, if automatic, each interface's broadcast address and
     * loopback. On a local network it is loopback, and the listed addresses that are on it.
     */
    public static List<InetSocketAddress> destinations(
            Network network, List<InetSocketAddress> listed, boolean automatic, int port) {
        var all = new LinkedHashSet<>(resolve(network, listed));
        if (automatic && !network.isLocal()) {
            broadcasts().forEach(broadcast -> all.add(new InetSocketAddress(broadcast, port)));
        }
        if (automatic || network.isLocal()) {
            all.add(new InetSocketAddress(LOOPBACK, port));
        }
        return List.copyOf(all);
    }

    /** The senders whose searches a variable says to ignore. */
    public static List<InetSocketAddress> ignored(Network network, String variable) {
        var ignored = new ArrayList<InetSocketAddress>();
        for (InetSocketAddress entry : listed(network, 0, variable)) {
            if (!ignored.addAll(resolve(network, List.of(entry))) && !network.isLocal()) {
                LOG.warn("{} names {}, which is unknown, and so is not ignored", variable, entry.getHostString());
            }
        }
        return ignored;
    }

    /** The entries that resolve at present. A local network keeps only loopback ones, and asks no name server. */
    public static List<InetSocketAddress> resolve(Network network, List<InetSocketAddress> entries) {
        var resolved = new ArrayList<InetSocketAddress>();
        for (InetSocketAddress entry : entries) {
            String host = entry.getHostString();
            InetAddress address =
                    host.equals("localhost") ? LOOPBACK : NetUtil.createInetAddressFromIpAddressString(host);
            if (address == null && !network.isLocal()) {
                address = new InetSocketAddress(host, 0).getAddress();
            }
            if (address != null && (!network.isLocal() || address.isLoopbackAddress())) {
                resolved.add(new InetSocketAddress(address, entry.getPort()));
            } else {
                LOG.debug("Passing over {}, which is unknown or out of bounds", host);
            }
        }
        return resolved;
    }

    /** Whether a unicast address is this host's. It asks the system, so {@link OwnAddresses} keeps the answers. */
    public static boolean isOwn(InetAddress address) {
        try {
            return (address.isLoopbackAddress() && !address.equals(LOOPBACK_BROADCAST))
                    || NetworkInterface.getByInetAddress(address) != null;
        } catch (SocketException e) {
            return false;
        }
    }

    /** The broadcast address of each interface that is up. */
    public static List<InetAddress> broadcasts() {
        return broadcastingInterfaces().stream()
                .map(InterfaceAddress::getBroadcast)
                .distinct()
                .toList();
    }

    /** The broadcast addresses that reach an interface; none for the wildcard, which hears them all anyway. */
    public static List<InetAddress> broadcastsOf(InetAddress address) {
        if (address.equals(LOOPBACK)) {
            return List.of(LOOPBACK_BROADCAST);
        }
        return broadcastingInterfaces().stream()
                .filter(candidate -> candidate.getAddress().equals(address))
                .map(InterfaceAddress::getBroadcast)
                .toList();
    }

    /** The interface addresses that are up and have a broadcast address. */
    public static List<InterfaceAddress> broadcastingInterfaces() {
        var found = new ArrayList<InterfaceAddress>();
        try {
            for (NetworkInterface device : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                if (device.isUp() && !device.isLoopback()) {
                    found.addAll(device.getInterfaceAddresses());
                }
            }
        } catch (SocketException e) {
            LOG.debug("Cannot list the network interfaces", e);
        }
        found.removeIf(address ->
                address.getBroadcast() == null || address.getBroadcast().isAnyLocalAddress());
        return found;
    }
}

package io.kicker.ca.internal.server;

import io.kicker.network.Network;
import io.kicker.network.internal.ServerContext;
import io.kicker.network.internal.ServerResources;
import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DatagramChannel;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The UDP port at one of the server's addresses, which it shares with the host's other servers.
 *
 * @param socket where replies and beacons leave from
 * @param broadcast the broadcast address of the interface, if the socket is bound to one that has it
 */
record CaSearchPort(DatagramChannel socket, @Nullable InetAddress broadcast) {
    private static final Logger LOG = LoggerFactory.getLogger(CaSearchPort.class);

    static CaSearchPort open(
            ServerContext context, InetAddress address, List<InetAddress> groups, int port, int tcpPort)
            throws IOException {
        Transport transport = context.transport();
        EventLoop loop = transport.loops().next();
        var responder = new CaSearchResponder(
                context.source(),
                context.settings().get(ServerResources.NAME_BYTES),
                ignored(context.network()),
                tcpPort);
        DatagramChannel socket = transport.bindDatagrams(loop, new InetSocketAddress(address, port), true, responder);

        // A socket that is bound to one address hears nothing else, so each other address needs its own.
        InetAddress broadcast =
                Addresses.broadcastsOf(address.isLoopbackAddress() ? Addresses.LOOPBACK : address).stream()
                        .findFirst()
                        .orElse(null);
        if (broadcast != null) {
            try {
                transport.bindDatagrams(loop, new InetSocketAddress(broadcast, port), true, responder.relay());
            } catch (IOException e) {
                LOG.debug("This system does not let {} be bound", broadcast, e);
            }
        }
        for (InetAddress group : groups) {
            DatagramChannel member = address.isAnyLocalAddress()
                    ? socket
                    : transport.bindDatagrams(loop, new InetSocketAddress(group, port), true, responder.relay());
            join(member, new InetSocketAddress(group, port), address);
        }
        return new CaSearchPort(socket, broadcast);
    }

    private static Set<InetAddress> ignored(Network network) {
        return Addresses.ignored(network, "EPICS_CAS_IGNORE_ADDR_LIST").stream()
                .map(InetSocketAddress::getAddress)
                .collect(Collectors.toSet());
    }

    private static void join(DatagramChannel socket, InetSocketAddress group, InetAddress address) throws IOException {
        boolean joined = false;
        for (NetworkInterface device : NetworkInterface.networkInterfaces().toList()) {
            boolean served = device.inetAddresses()
                    .anyMatch(own -> address.isAnyLocalAddress() ? own instanceof Inet4Address : own.equals(address));
            if (served && device.isUp()) {
                // On the loop, because from elsewhere Netty's epoll socket never reports a failure.
                var joining = socket.eventLoop()
                        .submit(() -> socket.joinGroup(group, device).isSuccess());
                joined |= Boolean.TRUE.equals(joining.awaitUninterruptibly().getNow());
            }
        }
        if (!joined) {
            throw new IOException("no interface can join " + group.getHostString() + " of EPICS_CAS_INTF_ADDR_LIST");
        }
    }
}

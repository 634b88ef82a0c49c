package io.kicker.ca.internal.server;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Announces the server: quickly at first, which makes waiting clients search again, and then at a steady period. */
final class CaBeacons {
    private static final long FIRST_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Network network;
    private final int port;
    private final long periodNanos;
    private final boolean automatic;
    private final int timeToLive;
    private final List<InetSocketAddress> listed;

    CaBeacons(Network network) {
        this.network = network;
        port = network.settings().port(5065, "EPICS_CAS_BEACON_PORT", "EPICS_CA_REPEATER_PORT");
        Duration period =
                network.settings().seconds(Duration.ofSeconds(15), "EPICS_CAS_BEACON_PERIOD", "EPICS_CA_BEACON_PERIOD");
        periodNanos = Math.max(FIRST_INTERVAL_NANOS, period.toNanos());
        automatic = network.settings().flag(true, "EPICS_CAS_AUTO_BEACON_ADDR_LIST");
        timeToLive = network.settings().number(1, 255, "EPICS_CA_MCAST_TTL");
        listed = Addresses.listed(network, port, "EPICS_CAS_BEACON_ADDR_LIST");
    }

    /** Sends from a socket for as long as it is open. With a broadcast address, no other is added to the list. */
    void start(DatagramChannel socket, @Nullable InetAddress broadcast, int tcpPort) {
        var destinations =
                new LinkedHashSet<>(Addresses.destinations(network, listed, automatic && broadcast == null, port));
        if (automatic && broadcast != null && !network.isLocal()) {
            destinations.add(
                    new InetSocketAddress(broadcast.isLoopbackAddress() ? Addresses.LOOPBACK : broadcast, port));
        }
        socket.config().setOption(ChannelOption.IP_MULTICAST_TTL, timeToLive);
        socket.eventLoop().execute(new Runnable() {
            private long intervalNanos = FIRST_INTERVAL_NANOS;
            private int count;

            @Override
            @SuppressWarnings("FutureReturnValueIgnored") // an unreachable network may be back for the next beacon
            public void run() {
                if (!socket.isOpen()) {
                    return;
                }
                for (InetSocketAddress destination : destinations) {
                    ByteBuf beacon = socket.alloc().buffer(CaHeader.SIZE);
                    CaHeader.write(beacon, CaCommand.BEACON, 0, CaCommand.MINOR_VERSION, tcpPort, count, 0);
                    socket.writeAndFlush(new DatagramPacket(beacon, destination));
                }
                count++;
                socket.eventLoop().schedule(this, intervalNanos, TimeUnit.NANOSECONDS);
                intervalNanos = Math.min(periodNanos, 2 * intervalNanos);
            }
        });
    }
}

package io.kicker.ca.shared;

import io.kicker.network.Network;
import io.kicker.network.internal.DatagramHandler;
import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.DatagramPacket;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns a private beacon port for the test IOC, and passes each beacon on to the local clients that have registered. */
public final class Repeater extends DatagramHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Repeater.class);
    private static final int MOST_CLIENTS = 10_000;
    private static final long ROLL_CALL_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final Set<InetSocketAddress> clients = new LinkedHashSet<>();
    private final CaHeader header = new CaHeader();
    private long lastRollCall = System.nanoTime();

    private Repeater() {}

    /** The port on which beacons reach a host. */
    public static int port(Network network) {
        return network.settings().port(5065, "EPICS_CA_REPEATER_PORT");
    }

    /** Starts a repeater, which ends with the transport. The future fails if the host has one already. */
    public static ChannelFuture tryStart(Transport transport, Network network) {
        var address = new InetSocketAddress(network.isLocal() ? Addresses.LOOPBACK : Addresses.WILDCARD, port(network));
        return transport.openDatagrams(transport.loops().next(), address, false, new Repeater());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        forgetDepartedClients();
        ByteBuf in = packet.content();
        if (!in.isReadable()) {
            register(context, packet.sender());
        }
        // Only one message of each datagram is acted on, so that a sender cannot multiply its traffic.
        while (header.next(in)) {
            if (header.command() == CaCommand.REPEATER_REGISTER) {
                register(context, packet.sender());
                return;
            } else if (header.command() == CaCommand.BEACON) {
                repeat(context, packet.sender());
                return;
            }
        }
    }

    private void register(ChannelHandlerContext context, InetSocketAddress client) {
        InetAddress host = client.getAddress();
        if (Addresses.isOwn(host) && (clients.size() < MOST_CLIENTS || clients.contains(client))) {
            clients.add(client);
            ByteBuf confirmation = context.alloc().buffer(CaHeader.SIZE);
            CaHeader.write(confirmation, CaCommand.REPEATER_CONFIRM, 0, 0, 0, 0, bits(host));
            send(context.channel(), client, confirmation);
        }
    }

    private void repeat(ChannelHandlerContext context, InetSocketAddress server) {
        // Clients see only the repeater's address, so the server's must be in the message.
        int address = header.parameter2() == 0 ? bits(server.getAddress()) : header.parameter2();
        for (InetSocketAddress client : clients) {
            if (!client.equals(server)) {
                ByteBuf beacon = context.alloc().buffer(CaHeader.SIZE);
                CaHeader.write(
                        beacon, CaCommand.BEACON, 0, header.dataType(), header.count(), header.parameter1(), address);
                send(context.channel(), client, beacon);
            }
        }
    }

    /** Clients leave without a word, but a port that can be bound has no owner. */
    private void forgetDepartedClients() {
        if (System.nanoTime() - lastRollCall > ROLL_CALL_NANOS) {
            lastRollCall = System.nanoTime();
            clients.removeIf(Repeater::isFree);
        }
    }

    private static boolean isFree(InetSocketAddress address) {
        try {
            new DatagramSocket(address).close();
            return true;
        } catch (BindException taken) {
            return false;
        } catch (SocketException e) {
            LOG.debug("Cannot tell whether {} is still there", address, e);
            return false;
        }
    }

    private static int bits(InetAddress address) {
        return ByteBuffer.wrap(address.getAddress()).getInt();
    }
}

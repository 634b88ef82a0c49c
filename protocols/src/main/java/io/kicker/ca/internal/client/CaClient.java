package io.kicker.ca.internal.client;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.Repeater;
import io.kicker.channel.Protocol;
import io.kicker.client.internal.ClientCircuit;
import io.kicker.client.internal.ClientContext;
import io.kicker.client.internal.ProtocolClient;
import io.kicker.client.internal.SearchReply;
import io.kicker.client.internal.SearchedName;
import io.kicker.network.internal.DatagramHandler;
import io.kicker.network.shared.Addresses;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds Channel Access servers, and hears their beacons through the host's repeater, if it has one. */
public final class CaClient extends ProtocolClient {
    private static final int DATAGRAM_BYTES = 1024;

    /** Beacons count up from 0, so a low number comes from a server that has just started. */
    private static final int FRESH_BEACONS = 8;

    /** A server that has skipped more beacons than this was cut off, or has restarted unheard. */
    private static final int MOST_SKIPPED = 3;

    private static final int MOST_SERVERS = 65_536;

    /** Time for two registrations. */
    private static final Duration CONFIRMED_FOR = Duration.ofSeconds(25);

    private static final int LOOPBACK = 0x7f000001;

    private final CaHeader header = new CaHeader();
    private final NativeForms layouts = new NativeForms();
    private final Map<Long, Integer> lastBeacons = new HashMap<>();
    private int sequence;

    public CaClient(ClientContext context) {
        super(context, Protocol.CA);
    }

    NativeForms layouts() {
        return layouts;
    }

    @Override
    protected ClientCircuit<?> newCircuit(InetSocketAddress server) {
        return new CaCircuit(this, server);
    }

    @Override
    protected double shareOfDatagram(String name) {
        return (double) (CaHeader.SIZE + CaHeader.padded(ByteBufUtil.utf8Bytes(name) + 1))
                / (DATAGRAM_BYTES - CaHeader.SIZE);
    }

    @Override
    protected void sendSearch(Channel socket, List<InetSocketAddress> to, List<? extends SearchedName> names) {
        ByteBuf datagram = socket.alloc().ioBuffer(DATAGRAM_BYTES);
        CaMessages.writeVersion(datagram, ++sequence);
        names.forEach(sought -> CaMessages.writeSearch(datagram, sought.name(), sought.id()));
        to.forEach(address -> DatagramHandler.send(socket, address, datagram.retainedDuplicate()));
        datagram.release();
    }

    @Override
    protected void receive(DatagramPacket packet) {
        while (header.next(packet.content())) {
            if (header.command() == CaCommand.SEARCH) {
                searchAnswered(header, new InetSocketAddress(packet.sender().getAddress(), portIn(header)));
            } else if (header.command() == CaCommand.BEACON) {
                receiveBeacon();
            } else if (header.command() == CaCommand.REPEATER_CONFIRM) {
                beaconsHeard(CONFIRMED_FOR);
            }
        }
    }

    private void receiveBeacon() {
        if (lastBeacons.size() >= MOST_SERVERS) {
            lastBeacons.clear();
        }
        int number = header.parameter1();
        Integer last = lastBeacons.put((long) header.parameter2() << 16 | header.count(), number);
        if (last == null
                || Integer.toUnsignedLong(number) < FRESH_BEACONS
                || Integer.toUnsignedLong(number - last) > MOST_SKIPPED) {
            serverAppeared();
        }
    }

    /** @param sender where to connect if the reply names no other host */
    void searchAnswered(CaHeader reply, InetSocketAddress sender) {
        int address = reply.parameter1();
        boolean itself = address == CaCommand.SENDERS_ADDRESS || address == 0;
        found(
                reply.parameter2(),
                new SearchReply(itself ? sender : new InetSocketAddress(addressOf(address), portIn(reply)), null));
    }

    private int portIn(CaHeader reply) {
        return reply.dataType() == 0 ? settings().port() : reply.dataType();
    }

    private static InetAddress addressOf(int address) {
        try {
            return InetAddress.getByAddress(
                    ByteBuffer.allocate(4).putInt(address).array());
        } catch (UnknownHostException e) {
            throw new AssertionError("four bytes are always an address", e);
        }
    }

    /** Only registers. Were the client the repeater, the host's other clients would hear no beacons once it had ended. */
    @Override
    protected void listenForBeacons(Channel socket) {
        ByteBuf registration = socket.alloc().ioBuffer(CaHeader.SIZE);
        CaHeader.write(registration, CaCommand.REPEATER_REGISTER, 0, 0, 0, 0, LOOPBACK);
        DatagramHandler.send(
                socket,
                new InetSocketAddress(
                        Addresses.LOOPBACK, Repeater.port(context().network())),
                registration);
    }
}

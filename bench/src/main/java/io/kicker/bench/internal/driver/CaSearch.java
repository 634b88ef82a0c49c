package io.kicker.bench.internal.driver;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.time.Duration;

/** Asks a local server for a name at a steady pace. A client's searches slow down, which would blur a start-up time. */
public final class CaSearch {
    private static final int PERIOD_MILLIS = 4;
    private static final int LARGEST_DATAGRAM = 1500;

    private CaSearch() {}

    /** Returns where the server takes connections. {@code meanwhile} may throw to end the wait. */
    public static InetSocketAddress await(String name, int port, Duration timeout, Runnable meanwhile)
            throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        ByteBuf search = Unpooled.buffer();
        CaMessages.writeVersion(search, 1);
        CaMessages.writeSearch(search, name, 1);
        var request = new DatagramPacket(search.array(), search.arrayOffset(), search.readableBytes(), loopback, port);
        var reply = new DatagramPacket(new byte[LARGEST_DATAGRAM], LARGEST_DATAGRAM);
        try (var socket = new DatagramSocket(0, loopback)) {
            socket.setSoTimeout(PERIOD_MILLIS);
            for (long deadline = System.nanoTime() + timeout.toNanos(); System.nanoTime() - deadline < 0; ) {
                socket.send(request);
                try {
                    socket.receive(reply);
                    return new InetSocketAddress(
                            loopback, portIn(Unpooled.wrappedBuffer(reply.getData(), 0, reply.getLength())));
                } catch (SocketTimeoutException notYet) {
                    meanwhile.run();
                }
            }
        }
        throw new SocketTimeoutException("nothing answered for " + name + " in " + timeout.toSeconds() + " s");
    }

    private static int portIn(ByteBuf datagram) throws ProtocolException {
        var header = new CaHeader();
        while (header.next(datagram)) {
            if (header.command() == CaCommand.SEARCH) {
                return header.dataType();
            }
        }
        throw new ProtocolException("wrong reply: the answer to a search names no port");
    }
}

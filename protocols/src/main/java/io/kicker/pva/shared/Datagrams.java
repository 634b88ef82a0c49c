package io.kicker.pva.shared;

import io.kicker.network.internal.MalformedException;
import io.kicker.text.Printable;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Messages over UDP, where one datagram may hold several, and anyone may send anything. */
public final class Datagrams {
    private static final Logger LOG = LoggerFactory.getLogger(Datagrams.class);

    private Datagrams() {}

    /** Hands over each message of a datagram, up to the first that is malformed. */
    public static void read(DatagramPacket packet, Consumer<MessageReader> receiver) {
        ByteBuf bytes = packet.content();
        var reader = new MessageReader();
        try {
            for (int at = bytes.readerIndex(); bytes.writerIndex() - at >= PvaHeader.SIZE; ) {
                at += PvaHeader.SIZE + reader.open(bytes, at).remaining();
                if ((PvaHeader.flags(reader.header()) & (PvaHeader.CONTROL | PvaHeader.SEGMENT)) == 0) {
                    receiver.accept(reader);
                }
            }
        } catch (MalformedException e) {
            LOG.debug("Dropping a datagram from {}: {}", packet.sender(), Printable.of(e.getMessage()));
        }
    }

    /** Sends one datagram of a client's messages. A failure is only logged, as a lost datagram would be repeated. */
    public static void sendAsClient(Channel socket, InetSocketAddress to, Consumer<MessageWriter> messages) {
        ByteBuf bytes = socket.alloc().ioBuffer();
        messages.accept(MessageWriter.ofClient(() -> bytes));
        send(socket, to, bytes);
    }

    /** As {@link #sendAsClient}, for a server's messages. */
    public static void sendAsServer(Channel socket, InetSocketAddress to, Consumer<MessageWriter> messages) {
        ByteBuf bytes = socket.alloc().ioBuffer();
        messages.accept(MessageWriter.ofServer(() -> bytes));
        send(socket, to, bytes);
    }

    private static void send(Channel socket, InetSocketAddress to, ByteBuf bytes) {
        if (!socket.isWritable()) {
            bytes.release();
            return;
        }
        socket.writeAndFlush(new DatagramPacket(bytes, to)).addListener(sent -> {
            if (!sent.isSuccess()) {
                LOG.debug("Cannot send to {}: {}", to, sent.cause().toString());
            }
        });
    }
}

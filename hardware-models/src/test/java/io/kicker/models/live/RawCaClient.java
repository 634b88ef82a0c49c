package io.kicker.models.live;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.pvdata.Events;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/** Channel Access by hand, for what no library lets a client do. */
public final class RawCaClient implements AutoCloseable {
    private static final int DBR_DOUBLE = 6;

    private final SocketChannel socket;

    public RawCaClient(int port) throws IOException {
        socket = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        socket.socket().setSoTimeout(60_000);
        send(CaMessages::writeVersion);
    }

    public void send(Consumer<ByteBuf> messages) throws IOException {
        ByteBuf out = Unpooled.buffer();
        messages.accept(out);
        socket.write(out.nioBuffer());
    }

    /** Passes over other messages. */
    public CaHeader await(int command) throws IOException {
        var in = socket.socket().getInputStream();
        while (true) {
            CaHeader header = new CaHeader().read(Unpooled.wrappedBuffer(in.readNBytes(CaHeader.SIZE)), 0);
            in.skipNBytes(header.payloadSize());
            if (header.command() == command) {
                return header;
            }
        }
    }

    /** Connects to a PV and writes to it, without waiting for the write to arrive. */
    public void put(String name, double value) throws IOException {
        int id = connect(name);
        send(out -> {
            CaHeader.write(out, CaCommand.WRITE, 8, DBR_DOUBLE, 1, id, 1);
            out.writeDouble(value);
        });
    }

    public void subscribe(String name) throws IOException {
        int id = connect(name);
        send(out -> {
            CaHeader.write(out, CaCommand.EVENT_ADD, 16, DBR_DOUBLE, 1, id, 1);
            out.writeZero(12).writeShort(Events.VALUE).writeShort(0);
        });
        await(CaCommand.EVENT_ADD);
    }

    private int connect(String name) throws IOException {
        send(out -> CaMessages.writeCreateChannel(out, name, 1));
        return await(CaCommand.CREATE_CHAN).parameter2();
    }

    /** Sends echoes, until the socket takes no more or the limit is reached, and says how many bytes that was. */
    public long flood(long limit) throws IOException {
        ByteBuf echoes = Unpooled.buffer();
        for (int i = 0; i < 4096; i++) {
            CaHeader.write(echoes, CaCommand.ECHO, 0, 0, 0, 0, 0);
        }
        ByteBuffer bytes = echoes.nioBuffer();
        socket.configureBlocking(false);
        long sent = 0;
        try (var selector = Selector.open()) {
            socket.register(selector, SelectionKey.OP_WRITE);
            while (sent < limit && selector.select(key -> {}, 500) > 0) {
                sent += socket.write(bytes.hasRemaining() ? bytes : bytes.rewind());
            }
        }
        return sent;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}

package io.kicker.client;

import io.kicker.ca.shared.CaHeader;
import io.kicker.network.shared.Addresses;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaStatus;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.function.Consumer;

/** Stands where a server's TCP port would, and says what a test tells it to, in either protocol. */
final class Impostor implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 10, Addresses.LOOPBACK);
    private Socket socket;

    Impostor() throws IOException {
        listener.setSoTimeout((int) Site.PATIENCE.toMillis());
    }

    InetSocketAddress address() {
        return new InetSocketAddress(Addresses.LOOPBACK, listener.getLocalPort());
    }

    String entry() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    void accept() throws IOException {
        socket = listener.accept();
        socket.setSoTimeout((int) Site.PATIENCE.toMillis());
    }

    void send(ByteBuf bytes) throws IOException {
        socket.getOutputStream().write(ByteBufUtil.getBytes(bytes));
    }

    private ByteBuf read(int count) throws IOException {
        var bytes = new byte[count];
        new DataInputStream(socket.getInputStream()).readFully(bytes);
        return Unpooled.wrappedBuffer(bytes);
    }

    /** Returns when the client has hung up. */
    void awaitEnd() throws IOException {
        socket.getInputStream().readAllBytes();
    }

    void sendCa(int command, int payloadSize, int dataType, int count, int parameter1, int parameter2)
            throws IOException {
        ByteBuf bytes = Unpooled.buffer();
        CaHeader.write(bytes, command, payloadSize, dataType, count, parameter1, parameter2);
        send(bytes);
    }

    CaHeader nextCa() throws IOException {
        CaHeader header = new CaHeader().read(read(CaHeader.SIZE), 0);
        read(header.payloadSize());
        return header;
    }

    CaHeader awaitCa(int command) throws IOException {
        CaHeader header;
        do {
            header = nextCa();
        } while (header.command() != command);
        return header;
    }

    static ByteBuf pva(Consumer<MessageWriter> messages) {
        ByteBuf bytes = Unpooled.buffer();
        messages.accept(MessageWriter.ofServer(() -> bytes));
        return bytes;
    }

    static ByteBuf pvaChallenge() {
        return pva(out -> out.begin(PvaCommand.VALIDATION)
                .writeInt(1 << 16)
                .writeShort(1)
                .writeSize(1)
                .writeString("ca")
                .end());
    }

    void greetPva() throws IOException {
        send(pvaChallenge());
        awaitPva(PvaCommand.VALIDATION);
        send(pva(
                out -> out.begin(PvaCommand.VALIDATED).writeStatus(PvaStatus.OK).end()));
    }

    MessageReader awaitPva(int command) throws IOException {
        while (true) {
            ByteBuf header = read(8);
            boolean bigEndian = header.getByte(2) < 0;
            ByteBuf payload = read(bigEndian ? header.getInt(4) : header.getIntLE(4));
            MessageReader message = new MessageReader().open(Unpooled.copiedBuffer(header, payload), 0);
            if (message.command() == command) {
                return message;
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        if (socket != null) {
            socket.close();
        }
    }
}

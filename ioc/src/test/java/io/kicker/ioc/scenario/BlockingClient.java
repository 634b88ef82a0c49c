package io.kicker.ioc.scenario;

import io.kicker.ioc.scenario.Scenario.Move;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * A client on one connection and on the test's thread. Unlike the real one, it asks for just the type that a move
 * names, learns at once that a channel is missing, and can tell when a server has nothing more to send.
 */
abstract class BlockingClient implements AutoCloseable {
    /** A record that every scenario is given, for {@link #catchUp}. */
    static final String MARKER = "marker";

    private static final int PATIENCE_MILLIS = 60_000;

    final ByteBuf out = Unpooled.buffer();
    final DataInputStream in;
    private final Socket socket;

    BlockingClient(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(PATIENCE_MILLIS);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    /** Opens a channel if it is not open yet, and says whether the server has it. */
    abstract boolean open(String name) throws IOException;

    /** The answer to a {@code get}, an {@code info} or a {@code type}. */
    abstract Object read(String name, Move move) throws IOException;

    /** Sends a put, whose outcome will be added to the queue. */
    abstract Queue<Object> put(String name, Move move) throws IOException;

    /** Subscribes. The updates will be added to the queue. */
    abstract Queue<Object> watch(String name, Move move) throws IOException;

    /** Receives all that the server has queued, behind which the first update of a new subscription has to wait. */
    abstract void catchUp() throws IOException;

    /** Reads one message, and adds what it says to the queue of its request. */
    abstract void receive() throws IOException;

    /** Sends what has been written, and takes the next answer. */
    final Object await(Queue<Object> answers) throws IOException {
        flush();
        while (answers.isEmpty()) {
            receive();
        }
        return answers.remove();
    }

    final void flush() throws IOException {
        out.readBytes(socket.getOutputStream(), out.readableBytes()).clear();
    }

    static Queue<Object> holding(Object answer) {
        var answers = new ArrayDeque<Object>();
        answers.add(answer);
        return answers;
    }

    @Override
    public final void close() throws IOException {
        socket.close();
    }
}

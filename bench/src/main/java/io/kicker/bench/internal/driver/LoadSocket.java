package io.kicker.bench.internal.driver;

import io.kicker.client.Traffic;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;

/** A socket that goes on sending while it waits for input, so that neither end can block the other. */
final class LoadSocket implements Closeable {
    /** Small enough to stay in the processor's cache. */
    private static final int WINDOW = 256 << 10;

    private final SocketChannel socket = SocketChannel.open();
    private final Selector selector = Selector.open();
    private final SelectionKey key;
    private final Duration timeout;
    private final ByteBuffer in = ByteBuffer.allocateDirect(WINDOW).flip();
    private ByteBuffer out = ByteBuffer.allocate(0);

    private boolean drained = true;
    private boolean spins;
    private long spunNanos;
    private long bytesSent;
    private long bytesReceived;
    private long writes;
    private long reads;

    LoadSocket(InetSocketAddress server, Duration timeout) throws IOException {
        this.timeout = timeout;

        try {
            socket.socket().connect(server, (int) timeout.toMillis());
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            key = socket.register(selector, SelectionKey.OP_READ);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Sends what the socket takes now, and the rest while input is awaited. */
    void send(ByteBuffer bytes) throws IOException {
        out = bytes;
        write();
    }

    private void write() throws IOException {
        bytesSent += socket.write(out);
        writes++;
        key.interestOps(SelectionKey.OP_READ | (out.hasRemaining() ? SelectionKey.OP_WRITE : 0));
    }

    /** The input, with at least this many bytes at its position. */
    ByteBuffer need(int count) throws IOException {
        while (in.remaining() < count) {
            receive();
        }
        return in;
    }

    void skip(long count) throws IOException {
        for (long left = count; left > 0; ) {
            int step = (int) Math.min(left, need(1).remaining());
            in.position(in.position() + step);
            left -= step;
        }
    }

    private void receive() throws IOException {
        if (drained && !(spins ? spinUntilReady() : selector.select(ready -> {}, timeout.toMillis()) > 0)) {
            throw new SocketTimeoutException("the server was silent for " + timeout.toSeconds() + " s");
        }
        if (out.hasRemaining()) {
            write();
        }
        int count = socket.read(in.compact());
        drained = in.hasRemaining();
        in.flip();
        if (count < 0) {
            throw new EOFException("the server closed the connection");
        }
        bytesReceived += count;
        reads++;
    }

    private boolean spinUntilReady() throws IOException {
        long start = System.nanoTime();
        long spun = 0;
        while (selector.selectNow(ready -> {}) == 0) {
            spun = System.nanoTime() - start;
            if (spun > timeout.toNanos()) {
                return false;
            }
        }
        spunNanos += spun;
        return true;
    }

    void spin() {
        spins = true;
    }

    long spunNanos() {
        return spunNanos;
    }

    Traffic traffic(long messagesSent, long messagesReceived) {
        return new Traffic(bytesSent, bytesReceived, messagesSent, messagesReceived, writes, reads);
    }

    @Override
    public void close() throws IOException {
        selector.close();
        socket.close();
    }
}

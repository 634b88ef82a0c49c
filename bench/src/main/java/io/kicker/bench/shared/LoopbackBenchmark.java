package io.kicker.bench.shared;

import io.kicker.bench.internal.harness.JmhDefaults;
import io.kicker.bench.internal.server.Placement;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.slf4j.LoggerFactory;

/** How often can two threads exchange this many bytes over loopback TCP, when neither looks at them? */
@SuppressWarnings("NullAway.Init") // JMH calls the fixtures
public class LoopbackBenchmark extends JmhDefaults {
    private static final int LARGEST_TRANSFER = 256 << 10;

    @Param("16")
    public long sent;

    @Param("40")
    public long received;

    /** The answering thread's core, if it has one to itself. Both threads then spin, as the client does for a server. */
    @Param("")
    public String core;

    private SocketChannel client;
    private ByteBuffer buffer;

    @Setup
    public void connect() throws IOException {
        try (var listener =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            client = SocketChannel.open(listener.getLocalAddress()).setOption(StandardSocketOptions.TCP_NODELAY, true);
            SocketChannel accepted = listener.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
            client.configureBlocking(core.isEmpty());
            accepted.configureBlocking(core.isEmpty());
            var server = new Thread(() -> answer(accepted), "bench-loopback");
            server.setDaemon(true);
            server.start();
        }
        buffer = ByteBuffer.allocateDirect(LARGEST_TRANSFER);
        exchange(); // waits for the other thread to reach its core
    }

    private void answer(SocketChannel socket) {
        ByteBuffer own = ByteBuffer.allocateDirect(LARGEST_TRANSFER);
        try (socket) {
            if (!core.isEmpty()) {
                Placement.moveThisThread(core);
            }
            while (socket.isOpen()) {
                receive(socket, own, sent);
                send(socket, own, received);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(LoopbackBenchmark.class).trace("The client has left", e);
        }
    }

    @Benchmark
    public void exchange() throws IOException {
        send(client, buffer, sent);
        receive(client, buffer, received);
    }

    private static void send(SocketChannel socket, ByteBuffer from, long count) throws IOException {
        for (long left = Math.max(1, count); left > 0; ) {
            left -= socket.write(from.clear().limit((int) Math.min(left, LARGEST_TRANSFER)));
        }
    }

    private static void receive(SocketChannel socket, ByteBuffer into, long count) throws IOException {
        for (long left = Math.max(1, count); left > 0; ) {
            int read = socket.read(into.clear().limit((int) Math.min(left, LARGEST_TRANSFER)));
            if (read < 0) {
                throw new EOFException();
            }
            left -= read;
        }
    }

    @TearDown
    public void close() throws IOException {
        client.close();
    }
}

package io.kicker.bench.internal.instruments;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;

/** Instruments on loopback that answer at once, all on one thread. Each connection is one instrument. */
final class MockInstruments implements Closeable {
    private static final int BUFFER_BYTES = 256;

    private final Selector selector = Selector.open();
    private final ByteBuffer out = ByteBuffer.allocateDirect(4 * BUFFER_BYTES);
    private final AtomicLong answered = new AtomicLong();
    private final AtomicInteger generation = new AtomicInteger();
    private volatile boolean closed;

    private record Instrument(InstrumentDriver driver, ByteBuffer in) {}

    MockInstruments() throws IOException {
        var thread = new Thread(this::serve, "bench-instruments");
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns the address, as a script gives it. */
    String listen(InstrumentDriver driver, int connections) throws IOException {
        var listener = ServerSocketChannel.open()
                .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), connections);
        listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT, driver);
        selector.wakeup();
        return "127.0.0.1:" + listener.socket().getLocalPort();
    }

    /** Changes every value. */
    void change() {
        generation.incrementAndGet();
    }

    /** The value of this number, which fits a signed register. */
    int value(int number) {
        return (generation.get() + number) & Short.MAX_VALUE;
    }

    long answered() {
        return answered.get();
    }

    private void serve() {
        try (selector) {
            while (!closed) {
                selector.select(this::handle);
            }
            for (SelectionKey key : selector.keys()) {
                key.channel().close();
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(MockInstruments.class).warn("The instruments have stopped", e);
        }
    }

    private void handle(SelectionKey key) {
        try {
            if (key.attachment() instanceof Instrument instrument) {
                answer((SocketChannel) key.channel(), instrument);
            } else {
                var instrument =
                        new Instrument((InstrumentDriver) key.attachment(), ByteBuffer.allocateDirect(BUFFER_BYTES));
                ((ServerSocketChannel) key.channel())
                        .accept()
                        .setOption(StandardSocketOptions.TCP_NODELAY, true)
                        .configureBlocking(false)
                        .register(selector, SelectionKey.OP_READ, instrument);
            }
        } catch (IOException e) {
            // The IOC has ended; if not, its records show the fault.
            key.interestOps(0);
        }
    }

    private void answer(SocketChannel socket, Instrument instrument) throws IOException {
        ByteBuffer in = instrument.in();
        if (socket.read(in) <= 0) {
            socket.close();
            return;
        }
        in.flip();
        while (instrument.driver().answer(in, out.clear(), this::value)) {
            answered.incrementAndGet();
            socket.write(out.flip());
        }
        in.compact();
    }

    @Override
    public void close() {
        closed = true;
        selector.wakeup();
    }
}

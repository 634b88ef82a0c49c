package io.kicker.services.sitelog.internal;

import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Limit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The lines that wait for one log server, and the thread that connects and sends them. Nothing else waits for it. */
final class LogClient implements AutoCloseable {
    private static final Limit BYTES = Limit.of("EPICS_KICKER_MAX_LOG_SERVER_BYTES", 4 << 20);
    private static final int BYTES_PER_LINE = 32;
    private static final int BATCH_BYTES = 16 << 10;
    private static final int CONNECT_MILLIS = 5000;
    private static final int RETRY_MILLIS = 1000;
    private static final int CLOSING_MILLIS = 1000;

    /** Time for the reset with which a server's host answers on a connection that it has lost. */
    private static final int RESET_MILLIS = 20;

    private final InetSocketAddress server;
    private final String name;
    private final Clock clock;
    private final long capacity;
    private final String limit;
    private final Thread thread = new Thread(this::run, "kicker-log-client");

    /** A line stays here until it has been written, so one that a broken connection refused is sent again. */
    private final ArrayDeque<byte[]> waiting = new ArrayDeque<>();

    private long bytes;
    private long sent;
    private long dropped;
    private long unreported;
    private boolean closed;
    private volatile @Nullable Socket socket;
    private volatile String state = "connecting";
    private volatile boolean away;

    private LogClient(InetSocketAddress server, DriverContext context) {
        this.server = server;
        name = server.getHostString() + ":" + server.getPort();
        clock = context.clock();
        capacity = context.settings().getLong(BYTES);
        limit = context.settings().describe(BYTES, "bytes");
    }

    static LogClient start(InetSocketAddress server, DriverContext context) {
        var client = new LogClient(server, context);
        client.thread.setDaemon(true);
        client.thread.start();
        context.onClose(client);
        return client;
    }

    /** Takes a line with its end, or drops and counts it. */
    synchronized void send(byte[] line) {
        if (closed) {
            return;
        } else if (bytes + line.length + BYTES_PER_LINE <= capacity) {
            bytes += line.length + BYTES_PER_LINE;
            waiting.add(line);
            notifyAll();
            return;
        }
        dropped++;
        if (unreported++ == 0) {
            // Later, since the caller may be the log itself.
            clock.schedule(Duration.ZERO, () -> warn("loses lines, since its queue of " + limit + " is full"));
        }
    }

    private void run() {
        try {
            do {
                connectAndSend();
            } while (pause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void connectAndSend() throws InterruptedException {
        try (var connection = new Socket(Proxy.NO_PROXY)) {
            socket = connection;
            connection.setKeepAlive(true);
            connection.setTcpNoDelay(true);
            connection.connect(new InetSocketAddress(server.getHostString(), server.getPort()), CONNECT_MILLIS);
            state = "connected";
            if (away) {
                away = false;
                warn("is connected again");
            }
            sendUntilClosed(connection.getOutputStream());
        } catch (IOException e) {
            state = "not connected (" + (e instanceof UnknownHostException ? "unknown host" : e.getMessage()) + ")";
            if (!away) {
                away = true;
                warn("is " + state + "; its lines wait");
            }
        }
    }

    private void sendUntilClosed(OutputStream out) throws IOException, InterruptedException {
        while (awaitLines()) {
            // Base's server closes its own direction at once, so only a write can show that it has gone, and the first
            // write is lost without an error. Let that be a single byte.
            out.write(batch().get(0), 0, 1);
            Thread.sleep(RESET_MILLIS);
            int skipped = 1;
            for (List<byte[]> lines = batch(); !lines.isEmpty(); lines = batch()) {
                var joined = new ByteArrayOutputStream();
                lines.forEach(joined::writeBytes);
                out.write(joined.toByteArray(), skipped, joined.size() - skipped);
                skipped = 0;
                long lost = remove(lines.size());
                if (lost > 0) {
                    warn("has lost " + lost + " lines");
                }
            }
        }
    }

    private synchronized boolean awaitLines() throws InterruptedException {
        while (waiting.isEmpty() && !closed) {
            wait();
        }
        return !waiting.isEmpty();
    }

    private synchronized List<byte[]> batch() {
        var lines = new ArrayList<byte[]>();
        int size = 0;
        for (var each = waiting.iterator(); each.hasNext() && size < BATCH_BYTES; ) {
            byte[] line = each.next();
            lines.add(line);
            size += line.length;
        }
        return lines;
    }

    /** Once the server has caught up, gives the count of lines that it has missed. */
    private synchronized long remove(int count) {
        for (int i = 0; i < count; i++) {
            bytes -= waiting.remove().length + BYTES_PER_LINE;
        }
        sent += count;
        long lost = waiting.isEmpty() ? unreported : 0;
        unreported -= lost;
        return lost;
    }

    /** Waits before another try, and says whether there is to be one. */
    private synchronized boolean pause() throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS);
        while (!closed && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
        return !closed;
    }

    private void warn(String news) {
        LoggerFactory.getLogger(LogClient.class).warn("The log server {} {}", name, news);
    }

    synchronized String describe() {
        return name + ": " + state + "; " + sent + " lines sent, " + waiting.size() + " waiting, " + dropped
                + " dropped";
    }

    /** Gives the server a moment to take what is left. */
    @Override
    public void close() throws IOException {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            thread.join(CLOSING_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Socket last = socket;
        if (last != null) {
            last.close();
        }
    }
}

package io.kicker.drivers.port.internal.line;

import com.fazecast.jSerialComm.SerialPort;
import io.kicker.drivers.port.internal.FarEnd;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One opening of a serial line. The system's calls block, so one thread reads, and another opens, writes and configures. */
final class SerialConnection implements FarEnd.Connection {
    /** How soon the reader notices that it is to close the line. */
    private static final int POLL_MILLIS = 200;

    private final String device;
    private final Predicate<SerialPort> settings;
    private final EventLoop loop;
    private final FarEnd.Receiver receiver;
    private final ThreadFactory threads = new DefaultThreadFactory("kicker-serial", true);
    private final ThreadPoolExecutor writer = new ThreadPoolExecutor(
            0, 1, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads, new ThreadPoolExecutor.DiscardPolicy());
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private @Nullable SerialPort line;
    private volatile boolean closed;

    SerialConnection(String device, Predicate<SerialPort> settings, EventLoop loop, FarEnd.Receiver receiver) {
        this.device = device;
        this.settings = settings;
        this.loop = loop;
        this.receiver = receiver;
    }

    /** A line is locked while it is open, so this waits until the connection before has let go of it. */
    void open(@Nullable SerialConnection before) {
        CompletableFuture<?> free = before == null ? CompletableFuture.completedFuture(null) : before.released;
        var unused = free.thenRun(() -> writer.execute(this::openLine));
    }

    private void openLine() {
        String problem;
        try {
            problem = closed ? "closed" : tryToOpen();
        } catch (RuntimeException | LinkageError e) {
            problem = Objects.requireNonNullElse(e.getMessage(), e.toString());
        }
        if (problem != null) {
            end(problem);
            release();
        }
    }

    private @Nullable String tryToOpen() {
        // For a path that does not exist, jSerialComm would take the device of the same name in /dev.
        if (device.contains("/") && !Files.exists(Path.of(device))) {
            return "no such device";
        }
        SerialPort port = SerialPort.getCommPort(device);
        port.setComPortTimeouts(SerialPort.TIMEOUT_READ_SEMI_BLOCKING, POLL_MILLIS, 0);
        if (!settings.test(port) || !port.openPort(0)) {
            return switch (port.getLastErrorCode()) {
                case 13 -> "permission denied";
                case 11, 16 -> "the device is in use";
                default -> "cannot open, error " + port.getLastErrorCode();
            };
        }
        line = port;
        tell(receiver::opened);
        threads.newThread(() -> read(port)).start();
        return null;
    }

    private void read(SerialPort port) {
        var buffer = new byte[4096];
        try {
            while (!closed) {
                int count = port.readBytes(buffer, buffer.length);
                if (count < 0) {
                    end("the device has gone");
                    return;
                } else if (count > 0) {
                    // Waiting bounds what is on its way to the loop, and lets the buffer be used again.
                    loop.submit(() -> receiver.received(Unpooled.wrappedBuffer(buffer, 0, count)))
                            .awaitUninterruptibly();
                }
            }
        } catch (RejectedExecutionException e) {
            // The IOC has stopped.
        } finally {
            if (port.bytesAwaitingWrite() > 0) {
                port.flushIOBuffers();
            }
            port.closePort();
            release();
        }
    }

    @Override
    public void send(byte[] bytes) {
        writer.execute(() -> {
            if (closed) {
                return;
            } else if (Objects.requireNonNull(line).writeBytes(bytes, bytes.length) == bytes.length) {
                tell(receiver::sent);
            } else {
                end("the device cannot be written");
            }
        });
    }

    void reconfigure() {
        writer.execute(() -> {
            if (line != null && !closed && !settings.test(line)) {
                end("the device refuses its options");
            }
        });
    }

    private void end(String cause) {
        tell(() -> receiver.closed(cause));
    }

    private void tell(Runnable event) {
        try {
            loop.execute(event);
        } catch (RejectedExecutionException e) {
            closed = true;
        }
    }

    private void release() {
        writer.shutdown();
        released.complete(null);
    }

    @Override
    public void close() {
        closed = true;
    }
}

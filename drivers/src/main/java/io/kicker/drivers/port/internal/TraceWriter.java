package io.kicker.drivers.port.internal;

import io.kicker.ioc.device.DriverContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Writes the trace lines of all ports, to files on a thread of its own. While too many wait, it drops new ones and says so. */
public final class TraceWriter implements AutoCloseable {
    private static final int MOST_WAITING = 4096;

    private final DriverContext context;
    private final AtomicLong dropped = new AtomicLong();
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            0,
            1,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MOST_WAITING),
            new DefaultThreadFactory("kicker-trace", true),
            (task, full) -> dropped.incrementAndGet());

    TraceWriter(DriverContext context) {
        this.context = context;
    }

    /** Adds a line to a file; with none, it goes to the console. */
    public void write(@Nullable Path file, String line) {
        if (file == null) {
            context.printError(line);
            return;
        }
        thread.execute(() -> {
            append(file, line);
            long lost = thread.getQueue().isEmpty() ? dropped.getAndSet(0) : 0;
            if (lost > 0) {
                append(file, lost + " trace lines were dropped, since they came too fast");
            }
        });
    }

    private void append(Path file, String line) {
        try {
            Files.write(file, List.of(line), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            context.printError(line + " (not written to " + file + ": " + e + ")");
        }
    }

    @Override
    public void close() {
        thread.shutdown();
        try {
            thread.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

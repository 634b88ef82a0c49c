package io.kicker.ioc.shared.output;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The lines that wait for one sink, and the thread that writes them. The sink is told how many did not fit. */
final class OutputQueue {
    private static final Limit BYTES = Limit.ofHeap("EPICS_KICKER_MAX_OUTPUT_BYTES", 32, Long.MAX_VALUE);
    /** How long lines gather between writes, so that a stream of them does not wake the thread for each. */
    private static final long GATHERING_MILLIS = 5;

    private static final int BATCH = 256;

    private final String name;
    private final PrintWriter sink;
    private final ArrayDeque<Line> waiting = new ArrayDeque<>();

    private @Nullable Thread writer;
    private long bytes;
    private long added;
    private long written;
    /** The count of lines that a flush last waited for in vain. */
    private long overdue;

    private long capacity;
    private Settings settings;
    private long dropped;
    private long unreported;
    private long unreportedWrites;
    private boolean idle;
    private boolean closed;
    private volatile boolean broken;

    OutputQueue(String name, PrintWriter sink, Settings settings) {
        this.name = name;
        this.sink = sink;
        this.settings = settings;
        capacity = settings.getLong(BYTES);
    }

    synchronized void limit(Settings changed) {
        capacity = changed.getLong(BYTES);
        settings = changed;
    }

    /**
     * Takes a line if there is room, and never waits.
     *
     * @param essential whether it may use the second half of the queue, which no flood of other lines can fill
     */
    synchronized boolean offer(Topic topic, Line line, boolean essential) {
        if (!hasRoom(line, essential ? capacity : capacity / 2)) {
            dropped++;
            unreported++;
            unreportedWrites += topic == Topic.TRAPPED_WRITES ? 1 : 0;
            return false;
        }
        waiting.add(line);
        line.retain();
        bytes += line.bytes();
        added++;
        if (writer == null) {
            var thread = new Thread(this::writeUntilClosed, "kicker-" + name);
            thread.setDaemon(true);
            thread.start();
            writer = thread;
        } else if (idle) {
            notifyAll();
        }
        return true;
    }

    /** Waits for room, unless the queue is closed. */
    synchronized void put(Topic topic, Line line) {
        await(() -> closed || hasRoom(line, capacity), Long.MAX_VALUE);
        offer(topic, line, true);
    }

    private boolean hasRoom(Line line, long room) {
        return bytes == 0 || bytes + line.bytes() <= room;
    }

    /** Waits a while for the lines so far; but not at all, if those of an earlier flush are still not written. */
    synchronized void flush(long patienceNanos) {
        long count = added;
        if (written >= overdue && !await(() -> written >= count, patienceNanos)) {
            overdue = count;
        }
    }

    /** Waits for the lines so far, however long that takes, unless the queue is closed. */
    synchronized void drain() {
        long count = added;
        await(() -> closed || written >= count, Long.MAX_VALUE);
    }

    private synchronized boolean await(BooleanSupplier condition, long nanos) {
        long start = System.nanoTime();
        try {
            if (!condition.getAsBoolean()) {
                notifyAll(); // ends the gathering
            }
            while (!condition.getAsBoolean() && System.nanoTime() - start < nanos) {
                TimeUnit.NANOSECONDS.timedWait(this, nanos - (System.nanoTime() - start));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }

    synchronized long dropped() {
        return dropped;
    }

    /** Whether the sink has failed, as a pipe does whose reader has gone. */
    boolean isBroken() {
        return broken;
    }

    private void writeUntilClosed() {
        var batch = new ArrayDeque<Line>(BATCH);
        while (take(batch)) {
            try {
                write(batch);
                broken = sink.checkError();
            } catch (RuntimeException | OutOfMemoryError e) {
                broken = true;
            }
            finish(batch);
        }
    }

    @SuppressWarnings("WaitNotInLoop") // gathering may end early
    private synchronized boolean take(ArrayDeque<Line> batch) {
        try {
            if (waiting.isEmpty() && !closed) {
                wait(GATHERING_MILLIS);
            }
            idle = true;
            while (waiting.isEmpty() && !closed) {
                wait();
            }
        } catch (InterruptedException e) {
            // The thread ends if there is nothing to write, and the next line starts another.
        }
        idle = false;
        while (batch.size() < BATCH && !waiting.isEmpty()) {
            batch.add(waiting.remove());
        }
        if (batch.isEmpty()) {
            writer = null;
        }
        return !batch.isEmpty();
    }

    private void write(ArrayDeque<Line> batch) {
        var text = new StringBuilder();
        for (Line line : batch) {
            line.appendTo(text);
            text.append(System.lineSeparator());
        }
        sink.append(text).flush();
        sink.append(reportDropped());
    }

    private synchronized String reportDropped() {
        if (unreported == 0) {
            return "";
        }
        String report = Instant.now().truncatedTo(ChronoUnit.MILLIS) + " WARN Left out " + unreported + " lines"
                + (unreportedWrites == 0 ? "" : ", " + unreportedWrites + " of them trapped writes")
                + ", since the output was too slow for a queue of " + settings.describe(BYTES, "bytes")
                + System.lineSeparator();
        unreported = 0;
        unreportedWrites = 0;
        return report;
    }

    private synchronized void finish(ArrayDeque<Line> batch) {
        written += batch.size();
        for (Line line = batch.poll(); line != null; line = batch.poll()) {
            bytes -= line.bytes();
            line.release();
        }
        notifyAll();
    }

    /** Waits a while for the thread to write what is left and end. A later line is still written. */
    void close(long patienceNanos) {
        Thread running;
        synchronized (this) {
            running = closed ? null : writer;
            closed = true;
            notifyAll();
        }
        try {
            if (running != null) {
                TimeUnit.NANOSECONDS.timedJoin(running, patienceNanos);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        flush(0); // so that nobody waits again for a sink that is stuck
    }
}

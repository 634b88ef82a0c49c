package io.kicker.ioc.internal.serving.access;

import io.kicker.ioc.time.Clock;
import io.kicker.limit.Limit;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Logs trapped writes, from a thread of its own so that a slow terminal holds up no client. It has no limit of rate.
 * If its queue overflows, the log itself says how many lines are missing.
 */
final class TrapLog implements AutoCloseable {
    static final Limit QUEUE = Limit.of("EPICS_KICKER_MAX_TRAPPED_WRITES", 100_000);

    /** How long the writer lets lines gather, so that a stream of puts does not wake it for each. */
    private static final long GATHERING_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private static final long CLOSING_MILLIS = 5000;
    private static final int CHUNK = 32 << 10;

    private final PrintWriter out;
    private final Clock clock;
    private final TrapPrefix prefix = new TrapPrefix();
    private final Limit capacity;
    private @Nullable TrappedWrite first;
    private @Nullable TrappedWrite last;
    private @Nullable TrappedWrite spare;
    private @Nullable Thread writer;
    private int unwritten;
    private long unreported;
    private long dropped;
    private boolean closed;
    private volatile boolean broken;

    TrapLog(PrintWriter out, Clock clock, Limit capacity) {
        this.out = out;
        this.clock = clock;
        this.capacity = capacity;
    }

    /** What it gives must be handed to {@link #end}. */
    TrappedWrite begin(GuardedChannel channel) {
        TrappedWrite trap;
        synchronized (this) {
            trap = spare == null ? new TrappedWrite() : spare;
            spare = trap.next;
        }
        trap.next = null;
        trap.begin(channel, clock.epochNanos());
        return trap;
    }

    synchronized void end(TrappedWrite trap, @Nullable String failure) {
        trap.end(failure);
        if (unwritten >= capacity.value()) {
            unreported++;
            dropped++;
            trap.next = spare;
            spare = trap;
            return;
        }
        unwritten++;
        if (last == null) {
            first = trap;
            wake();
        } else {
            last.next = trap;
        }
        last = trap;
    }

    private void wake() {
        if (writer == null) {
            writer = new Thread(this::writeUntilClosed, "kicker-trapped-writes");
            writer.setDaemon(true);
            writer.start();
        }
        notifyAll();
    }

    synchronized Optional<String> problem() {
        if (broken) {
            return Optional.of("the log of trapped writes cannot be written");
        }
        return dropped == 0 ? Optional.empty() : Optional.of(dropped + " trapped writes were not logged");
    }

    private void writeUntilClosed() {
        var text = new StringBuilder();
        try {
            for (TrappedWrite batch = take(); batch != null; batch = take()) {
                write(batch, text);
                LockSupport.parkNanos(GATHERING_NANOS);
            }
        } catch (InterruptedException e) {
            broken = true;
        }
    }

    private synchronized @Nullable TrappedWrite take() throws InterruptedException {
        while (first == null && !closed) {
            wait();
        }
        TrappedWrite batch = first;
        first = null;
        last = null;
        return batch;
    }

    private void write(TrappedWrite batch, StringBuilder text) {
        TrappedWrite end = batch;
        int count = 0;
        for (TrappedWrite trap = batch; trap != null; trap = trap.next) {
            trap.appendTo(text, prefix);
            end = trap;
            count++;
            if (text.length() >= CHUNK || trap.next == null) {
                out.append(text);
                text.setLength(0);
            }
        }
        out.flush();
        long missing = recycle(batch, end, count);
        if (missing > 0) {
            out.println(Instant.EPOCH.plusNanos(clock.epochNanos()) + " " + missing
                    + " trapped writes were not logged, because more than " + capacity + " were waiting");
        }
        broken = out.checkError();
    }

    /** Gives the number of writes that have been dropped since it was last called. */
    private synchronized long recycle(TrappedWrite batch, TrappedWrite end, int count) {
        end.next = spare;
        spare = batch;
        unwritten -= count;
        long missing = unreported;
        unreported = 0;
        return missing;
    }

    /** Waits a while for what is still to be written. */
    @Override
    public void close() {
        Thread running;
        synchronized (this) {
            closed = true;
            running = writer;
            notifyAll();
        }
        try {
            if (running != null) {
                running.join(CLOSING_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

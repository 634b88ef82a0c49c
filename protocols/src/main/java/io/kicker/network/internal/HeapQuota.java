package io.kicker.network.internal;

import io.kicker.network.shared.FreeHeap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The heap that all of a server's clients may fill with channels, requests and waiting updates, going by estimates of
 * their sizes. Waiting updates give way first, then clients that already have much, so a modest client finds room.
 *
 * <p>It may follow the heap, and is then at most half of what everything else leaves free. Measuring that takes a full
 * collection, so it is done only when the clients grow while the heap looks tight, and at most once a minute.
 */
public final class HeapQuota {
    /** What to tell a client that is refused. */
    public static final String SPENT =
            "the server has no more memory for channels and requests (EPICS_KICKER_MAX_STATE_BYTES)";

    /** A share draws this much at a time, so that it seldom touches the common count. */
    private static final int BLOCK = 4 << 10;

    private static final int MODEST = 256 << 10;

    private static final long MEASUREMENT_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final long most;
    private final @Nullable FreeHeap heap;
    private final LongSupplier nanoTime;
    private final AtomicLong used = new AtomicLong();

    /** The clients may grow by this much between looks at the heap. */
    private final long step;

    private volatile long limit;
    private volatile long nextLookBytes;
    private long measuredNanos;

    /** @param heap what it follows, if anything */
    HeapQuota(long most, @Nullable FreeHeap heap, LongSupplier nanoTime) {
        this.most = most;
        this.heap = heap;
        this.nanoTime = nanoTime;
        limit = most;
        step = most / 32;
        nextLookBytes = step;
        measuredNanos = nanoTime.getAsLong() - MEASUREMENT_NANOS;
    }

    /** Sets the limit by the heap, if there is a reason to. */
    private synchronized void look(FreeHeap free, long wanted) {
        nextLookBytes = wanted + step;
        boolean roomy = limit == most && free.atLeast() >= 2 * nextLookBytes;
        if (!roomy && nanoTime.getAsLong() - measuredNanos >= MEASUREMENT_NANOS) {
            limit = Math.min(most, (free.afterCollection() + used.get()) / 2);
            measuredNanos = nanoTime.getAsLong();
        }
    }

    public long usedBytes() {
        return used.get();
    }

    Share forRequests() {
        return new Share(3, 4);
    }

    Share forUpdates() {
        return new Share(2, 2);
    }

    /** One connection's part. It is for one thread at a time. */
    public final class Share {
        // In quarters of the limit.
        private final int ceiling;
        private final int modestCeiling;
        private long drawn;
        private long spent;
        private boolean closed;

        private Share(int ceiling, int modestCeiling) {
            this.ceiling = ceiling;
            this.modestCeiling = modestCeiling;
        }

        /** Takes room for something, if there is any. */
        public boolean take(long bytes) {
            if (spent + bytes > drawn && !hasRoomFor(bytes)) {
                if (heap != null && limit < most && ceiling < modestCeiling) {
                    look(heap, used.get()); // what filled the heap may have gone, which the client's next try finds
                }
                return false;
            }
            overdraw(bytes);
            return true;
        }

        /** Takes room for something that exists already. */
        void overdraw(long bytes) {
            spent += bytes;
            if (spent > drawn) {
                draw(spent - drawn + BLOCK);
            }
        }

        boolean hasRoomFor(long bytes) {
            long wanted = used.get() + bytes;
            if (heap != null && Math.min(wanted, limit) > nextLookBytes) {
                look(heap, Math.min(wanted, limit));
            }
            return !closed && wanted <= limit / 4 * (spent + bytes <= MODEST ? modestCeiling : ceiling);
        }

        public void giveBack(long bytes) {
            spent -= bytes;
            if (drawn - spent > 4 * BLOCK) {
                draw(spent - drawn + BLOCK);
            }
        }

        void close() {
            draw(-drawn);
            nextLookBytes = Math.min(nextLookBytes, used.get() + 2 * step);
            closed = true;
        }

        private void draw(long bytes) {
            if (!closed) {
                used.addAndGet(bytes);
                drawn += bytes;
            }
        }
    }
}

package io.kicker.network.internal;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that all of a server's clients may fill with channels, requests and waiting updates, going by estimates of
 * their sizes. Waiting updates give way first, then clients that already have much, so a modest client finds room.
 */
public final class HeapQuota {
    /** What to tell a client that is refused. */
    public static final String SPENT =
            "the server has no more memory for channels and requests (EPICS_KICKER_MAX_STATE_BYTES)";

    /** A share draws this much at a time, so that it seldom touches the common count. */
    private static final int BLOCK = 4 << 10;

    private static final int MODEST = 256 << 10;

    private final long limit;
    private final AtomicLong used = new AtomicLong();

    HeapQuota(long limit) {
        this.limit = limit;
    }

    public long usedBytes() {
        return used.get();
    }

    Share forRequests() {
        return new Share(limit / 4 * 3, limit);
    }

    Share forUpdates() {
        return new Share(limit / 2, limit / 2);
    }

    /** One connection's part. It is for one thread at a time. */
    public final class Share {
        private final long ceiling;
        private final long modestCeiling;
        private long drawn;
        private long spent;
        private boolean closed;

        private Share(long ceiling, long modestCeiling) {
            this.ceiling = ceiling;
            this.modestCeiling = modestCeiling;
        }

        /** Takes room for something, if there is any. */
        public boolean take(long bytes) {
            if (spent + bytes > drawn && !hasRoomFor(bytes)) {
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
            return !closed && used.get() + bytes <= (spent + bytes <= MODEST ? modestCeiling : ceiling);
        }

        public void giveBack(long bytes) {
            spent -= bytes;
            if (drawn - spent > 4 * BLOCK) {
                draw(spent - drawn + BLOCK);
            }
        }

        void close() {
            draw(-drawn);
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

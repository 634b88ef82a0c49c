package io.kicker.network.internal;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that all of a server's connections hold in large, unfinished transfers. While they are over the limit,
 * one connection at a time goes on with its transfer, so that they wait their turn and none waits for ever.
 */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong used = new AtomicLong();
    private final AtomicReference<@Nullable Account> turn = new AtomicReference<>();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    boolean isSpent() {
        return used.get() > limit;
    }

    /** One connection's share. */
    final class Account {
        private long held;

        long held() {
            return held;
        }

        void hold(long bytes) {
            if (bytes != held) {
                used.addAndGet(bytes - held);
                held = bytes;
            }
            if (bytes == 0) {
                turn.compareAndSet(this, null);
            }
        }

        boolean mayHoldMore() {
            return !isSpent() || equals(turn.get()) || turn.compareAndSet(null, this);
        }
    }
}

package io.kicker.network.internal;

import io.kicker.limit.Limit;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that all of a server's connections hold in buffers. While they are over the limit, only the connection
 * whose turn it is goes on with a large transfer, so that memory stays bounded and none waits for ever.
 */
public final class MemoryBudget {
    public static final Limit BUFFERED_BYTES = Limit.ofHeap("EPICS_KICKER_MAX_BUFFERED_BYTES", 4, Long.MAX_VALUE);

    private final long limit;
    private final AtomicLong used = new AtomicLong();
    private final NavigableSet<BufferAccount> queue = new TreeSet<>(Comparator.comparingLong(BufferAccount::ticket));
    private volatile @Nullable BufferAccount turn;
    private long lastTicket;
    private boolean newestIsNext;

    MemoryBudget(long limit) {
        this.limit = limit;
    }

    public long usedBytes() {
        return used.get();
    }

    boolean isSpent() {
        return used.get() > limit;
    }

    void add(long bytes) {
        long now = used.addAndGet(bytes);
        if (now <= limit && now - bytes > limit) {
            callAll();
        }
    }

    private synchronized void callAll() {
        List.copyOf(queue).forEach(BufferAccount::call);
    }

    /** Later transfers get higher numbers. */
    synchronized long nextTicket() {
        return ++lastTicket;
    }

    boolean isTurnOf(BufferAccount account) {
        return account.equals(turn);
    }

    /** Whether the account may go on at once. Otherwise it is queued, and {@linkplain BufferAccount#call called} in time. */
    synchronized boolean requestTurn(BufferAccount account) {
        if (!isSpent()) {
            return true;
        } else if (turn == null) {
            turn = account;
            return true;
        }
        queue.add(account);
        return false;
    }

    /** Gives up the place in the queue, but keeps a turn that has just come. */
    synchronized void withdraw(BufferAccount account) {
        queue.remove(account);
    }

    /** Gives up the turn, or the place in the queue. */
    synchronized void leave(BufferAccount account) {
        if (isTurnOf(account)) {
            passTurn();
        } else {
            queue.remove(account);
        }
    }

    /** Both ends of the queue are served by turns, so a crowd that will stall does not keep a later client waiting. */
    private void passTurn() {
        BufferAccount next = newestIsNext ? queue.pollLast() : queue.pollFirst();
        turn = next;
        if (next != null) {
            newestIsNext = !newestIsNext;
            next.call();
        }
    }
}

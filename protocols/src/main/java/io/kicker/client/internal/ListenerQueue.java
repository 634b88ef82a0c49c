package io.kicker.client.internal;

import io.kicker.channel.Failure;
import io.kicker.channel.shared.Reading;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.util.ArrayDeque;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A bounded queue between the event loop and one listener, which is called off the loop, in order and never twice
 * at once. It holds {@link Reading}s, {@link Failure}s and {@link Notice}s. When it is full the newest value replaces
 * the one before, so the listener always ends on the present state.
 */
public final class ListenerQueue {
    private static final Limit BYTES = Limit.of("EPICS_KICKER_MAX_LISTENER_BYTES", 32 << 20);

    /** After this many deliveries the thread is given back, so that a busy monitor does not starve the others. */
    private static final int TURN = 16;

    private final ArrayDeque<Object> queue = new ArrayDeque<>(2);
    private final String name;
    private final int capacity;
    private final int mostBytes;
    private final Executor executor;
    private final Consumer<Object> listener;
    private final Runnable delivery = this::deliver;
    private volatile BooleanSupplier wanted = () -> true;
    private volatile @Nullable Runnable onRoom;
    private long bytes;
    private boolean delivering;
    private boolean closed;
    private boolean hasThrown;

    /** News that has no content. */
    public enum Notice {
        DISCONNECTED,
        STATE_CHANGED
    }

    public ListenerQueue(String name, int capacity, Settings settings, Executor executor, Consumer<Object> listener) {
        this.name = name;
        this.capacity = capacity;
        mostBytes = settings.get(BYTES);
        this.executor = executor;
        this.listener = listener;
    }

    public int capacity() {
        return capacity;
    }

    public synchronized int size() {
        return queue.size();
    }

    void deliverWhile(BooleanSupplier condition) {
        wanted = condition;
    }

    void onRoom(Runnable action) {
        onRoom = action;
    }

    public synchronized void post(Reading reading) {
        if (closed) {
            return;
        }
        Reading entry = reading;
        if ((queue.size() >= capacity || bytes > mostBytes) && queue.peekLast() instanceof Reading older) {
            forget(queue.removeLast());
            entry = reading.replacing(older);
        }
        bytes += entry.bytes();
        append(entry);
    }

    public void post(Failure failure) {
        postEvent(failure);
    }

    void post(Notice notice) {
        postEvent(notice);
    }

    private synchronized void postEvent(Object event) {
        // A connection that flaps behind a stuck listener must not grow the queue, so whole outages are dropped.
        while (queue.size() > capacity + 1) {
            forget(queue.removeLast());
        }
        if (!closed && !event.equals(queue.peekLast())) {
            append(event);
        }
    }

    private void append(Object entry) {
        queue.addLast(entry);
        if (!delivering) {
            delivering = true;
            executor.execute(delivery);
        }
    }

    private void forget(@Nullable Object entry) {
        if (entry instanceof Reading reading) {
            bytes = queue.isEmpty() ? 0 : bytes - reading.bytes();
        }
    }

    private synchronized @Nullable Object take() {
        Object entry = queue.pollFirst();
        forget(entry);
        delivering = entry != null;
        return entry;
    }

    private void deliver() {
        for (int i = 0; i < TURN; i++) {
            Object entry = take();
            if (entry == null || !wanted.getAsBoolean()) {
                return;
            }
            call(entry);
            Runnable room = onRoom;
            if (room != null) {
                room.run();
            }
        }
        executor.execute(delivery);
    }

    private void call(Object entry) {
        try {
            listener.accept(entry);
        } catch (Throwable e) { // an AssertionError in a user's test must not end the monitor either
            var log = LoggerFactory.getLogger(ListenerQueue.class);
            (hasThrown ? log.atDebug() : log.atWarn()).setCause(e).log("The listener of {} threw", name);
            hasThrown = true;
        }
    }

    synchronized void close() {
        closed = true;
        queue.clear();
    }
}

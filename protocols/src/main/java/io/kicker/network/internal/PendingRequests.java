package io.kicker.network.internal;

import java.util.ArrayDeque;

/**
 * One client's requests that could not be answered at once. While they hold too much memory the client is not read
 * from, and they go on only as fast as it takes their replies. It belongs to the connection's event loop.
 */
public final class PendingRequests {
    /** About what the objects of one request take. */
    private static final int BYTES_PER_REQUEST = 256;

    private final ServerConnection connection;
    private final long limit;
    private final ArrayDeque<Runnable> ready = new ArrayDeque<>();
    private long heldBytes;
    private boolean full;

    PendingRequests(ServerConnection connection, long limit) {
        this.connection = connection;
        this.limit = limit;
    }

    /** Counts a request, until it is {@linkplain #release released} with the same size. */
    public void hold(long payloadBytes) {
        // One request alone may be of any size: the client must still get its echo answered while that runs.
        full |= heldBytes > 0 && isTooMuch();
        heldBytes += payloadBytes + BYTES_PER_REQUEST;
        connection.quota().overdraw(payloadBytes + BYTES_PER_REQUEST);
    }

    public void release(long payloadBytes) {
        heldBytes -= payloadBytes + BYTES_PER_REQUEST;
        connection.quota().giveBack(payloadBytes + BYTES_PER_REQUEST);
    }

    private boolean isTooMuch() {
        return heldBytes > limit || !connection.quota().hasRoomFor(0);
    }

    /** Adds a step for {@link #proceed} to run. */
    public void add(Runnable step) {
        ready.add(step);
    }

    /** Runs the steps that are due, for as long as the client takes their replies, and reads on if there is room. */
    public void proceed() {
        while (!ready.isEmpty() && connection.canSend()) {
            ready.remove().run();
        }
        if (full && (heldBytes == 0 || !isTooMuch())) {
            full = false;
            connection.readOn();
        }
    }

    boolean isFull() {
        return full;
    }
}

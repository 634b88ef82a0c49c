package io.kicker.ioc.http;

import org.jspecify.annotations.Nullable;

/**
 * The IOC's side of one WebSocket. Nothing is queued in either direction: the page's newest message replaces one that
 * has not been handled, and a message for the page is asked for only when the last has gone.
 *
 * <p>Calls come one at a time, on worker threads.
 */
public interface WebSocketSession {
    /** Takes the page's message. An {@link IllegalArgumentException} closes the socket, and gives the reason. */
    void receive(String message);

    /** The message to send now, if any. It is asked for ten times a second, while the page keeps up. */
    @Nullable
    String poll();

    void close();
}

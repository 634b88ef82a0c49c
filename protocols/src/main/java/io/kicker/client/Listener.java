package io.kicker.client;

import org.slf4j.LoggerFactory;

/**
 * Hears a monitor. Its methods are called on the client's callback threads, one at a time and in order. They may
 * block, throw, use the client and close it, without harm to other monitors.
 */
@FunctionalInterface
public interface Listener {
    /** The present value, first and after each reconnection, and then each change. */
    void update(Value value);

    /** The connection was lost, so the last value is stale. The next update means that it is back. */
    default void disconnected() {}

    /** The server refused or ended the monitor, or could not read the value. It is tried again on reconnection. */
    default void failed(ClientException failure) {
        LoggerFactory.getLogger(Listener.class).warn("{}", failure.getMessage());
    }
}

package io.kicker.drivers.port.internal;

import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import java.util.Map;

/** What a port talks to: a socket, a serial line or a simulated instrument. Nothing here may block. */
public interface FarEnd {
    String address();

    /** Begins to connect. It is called on the port's loop, as are the connection's methods. */
    Connection open(EventLoop loop, Receiver receiver);

    /** Whether the far end hangs up after each reply, so that the port connects only when it has a request. */
    default boolean hangsUp() {
        return false;
    }

    /** The keys and values of {@code asynSetOption}. Any thread may ask. */
    default Map<String, String> options() {
        return Map.of();
    }

    /**
     * Sets one of the {@link #options}, from any thread, and says whether the port has to connect again.
     *
     * @throws IllegalArgumentException if the value is wrong
     * @throws UnsupportedOperationException if it is right, but cannot be had here
     */
    default boolean setOption(String key, String value) {
        throw new UnsupportedOperationException("there is no option " + key);
    }

    /** One connection, or the attempt to make it. */
    interface Connection {
        /** Sends bytes that nobody changes afterwards. */
        void send(byte[] bytes);

        /** A driver has begun to read without having written. Only a simulated instrument needs to know. */
        default void listen() {}

        /** Drops what has not been sent. It may be called more than once. */
        void close();
    }

    /** Hears of one connection, on the port's loop. It may be called from within {@code open} and {@code send}. */
    interface Receiver {
        void opened();

        /** The bytes of a {@link Connection#send} have been handed to the system. */
        void sent();

        /** The bytes are readable only during the call. */
        void received(ByteBuf bytes);

        /** The connection has ended, or could not be made. */
        void closed(String cause);
    }
}

package io.kicker.network;

import io.kicker.channel.Protocol;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** Sees every whole message on a server's TCP connections, and decides when each arrives. */
public interface Wire {
    /** Called once for each connection, on its network thread. */
    Tap open(Protocol protocol, InetSocketAddress peer);

    /** Which way a message goes. */
    enum Direction {
        TO_SERVER,
        TO_CLIENT
    }

    /** One connection's share of the wire. Its methods are called on one network thread, and must not block. */
    interface Tap {
        /**
         * Takes charge of a message. Messages of one direction arrive in order, whatever order they are released in.
         * While too many are held, the sender is made to wait.
         *
         * @param message the bytes, with their header; readable only during this call
         * @param release lets the message arrive; to be run once, now or later, on any thread
         */
        void carry(Direction direction, ByteBuffer message, Runnable release);

        /** The connection has closed, and messages still held are dropped. */
        default void closed() {}
    }
}

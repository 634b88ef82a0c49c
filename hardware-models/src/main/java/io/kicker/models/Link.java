package io.kicker.models;

import io.kicker.network.Wire.Direction;

/** The hardware between some clients and a server. Its connections contend for whatever they share. */
@FunctionalInterface
public interface Link {
    Connection connect();

    /** One client's way to the server and back. */
    @FunctionalInterface
    interface Connection {
        /**
         * Carries one protocol message. Kicker keeps each direction's messages in order, whatever order the model
         * finishes them in.
         *
         * @param arrived to be run exactly once, when the last byte has reached the other end
         */
        void carry(Direction direction, int bytes, Runnable arrived);

        /** Nothing more will be sent. Messages that still wait may be reported as arrived without being carried. */
        default void close() {}
    }
}

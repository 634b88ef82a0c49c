package io.kicker.ioc.port;

import io.kicker.network.Wire;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection to an instrument, as it is seen by whoever does not drive it. Any thread may use it, and nothing blocks. */
public interface PortView {
    /** Whether the port can be used. */
    enum State {
        CONNECTED,
        CONNECTING,
        DISCONNECTED,
        DISABLED
    }

    /** What a port counts, from the start of the IOC. */
    enum Counter {
        /** Turns that drivers have had at the port. */
        TRANSACTIONS,
        BYTES_SENT,
        BYTES_RECEIVED,
        /** Input that no transaction read. */
        BYTES_DISCARDED,
        /** Reads and writes that ran out of time. */
        TIMEOUTS,
        /** Requests that ran out of time before their turn. */
        QUEUE_TIMEOUTS,
        CONNECTS,
        FAILED_CONNECTS,
        DISCONNECTS
    }

    /**
     * Something that happened on a port.
     *
     * @param user the record or command whose turn it was; empty if there was none
     * @param text the first of the bytes, with C's escapes for all but printable ASCII; or a sentence about the event
     * @param length how many bytes there were in all
     */
    record Exchange(Instant time, Kind kind, String user, String text, int length) {
        /** Which way the bytes went, if there were any. */
        public enum Kind {
            SENT,
            RECEIVED,
            EVENT
        }
    }

    String name();

    /** What is at the far end, such as {@code 10.0.0.7:5025} or {@code /dev/ttyS0}. */
    String address();

    State state();

    /** Why the port is not connected; empty if it is. */
    String problem();

    long count(Counter counter);

    /** How many requests wait for their turn. */
    int waiting();

    /** The last exchanges, oldest first. They may hold an instrument's passwords. */
    List<Exchange> exchanges();

    /**
     * Sends all bytes through a wire from now on, or directly if it is null. The instrument is the wire's server, and its
     * protocol is {@link io.kicker.channel.Protocol#LOCAL}.
     */
    void setWire(@Nullable Wire wire);
}

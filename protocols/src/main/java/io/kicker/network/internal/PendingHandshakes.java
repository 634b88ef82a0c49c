package io.kicker.network.internal;

import io.kicker.channel.Protocol;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The connections that may not have finished their handshake. When the server is full, they give way to newcomers. */
final class PendingHandshakes {
    /** Time enough for a real client, so that a crowd of those do not throw each other out. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Map<Protocol, Map<ServerConnection, Long>> arrivals = new EnumMap<>(Protocol.class);

    synchronized void add(Protocol protocol, ServerConnection connection) {
        of(protocol).put(connection, System.nanoTime());
    }

    synchronized void remove(Protocol protocol, ServerConnection connection) {
        of(protocol).remove(connection);
    }

    /** Closes one of either protocol; false if there is none. */
    boolean dismissOne() {
        return dismissOne(Protocol.CA) || dismissOne(Protocol.PVA);
    }

    /** Closes the oldest; false if there is none. */
    synchronized boolean dismissOne(Protocol protocol) {
        Iterator<Map.Entry<ServerConnection, Long>> oldestFirst =
                of(protocol).entrySet().iterator();
        while (oldestFirst.hasNext()) {
            var arrival = oldestFirst.next();
            ServerConnection connection = arrival.getKey();
            boolean stranger = !connection.hasGreeted();
            if (stranger && System.nanoTime() - arrival.getValue() < GRACE_NANOS) {
                return false;
            }
            oldestFirst.remove();
            if (stranger) {
                connection.execute(
                        () -> connection.closeBecause(
                                "it has not finished the handshake, and the server is full (EPICS_KICKER_MAX_CONNECTIONS, ulimit -n)"));
                return true;
            }
        }
        return false;
    }

    private Map<ServerConnection, Long> of(Protocol protocol) {
        return arrivals.computeIfAbsent(protocol, absent -> new LinkedHashMap<>());
    }
}

package io.kicker.network.shared;

import io.kicker.channel.Protocol;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The connections that may not have finished their handshake. When the server is full, they give way to newcomers. */
public final class PendingHandshakes {
    /** A server's connection. Any thread may call these. */
    public interface Peer {
        boolean hasGreeted();

        void dismiss(String reason);
    }

    /** Time enough for a real client, so that a crowd of those do not throw each other out. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Map<Protocol, Map<Peer, Long>> arrivals = new EnumMap<>(Protocol.class);

    public synchronized void add(Protocol protocol, Peer connection) {
        of(protocol).put(connection, System.nanoTime());
    }

    public synchronized void remove(Protocol protocol, Peer connection) {
        of(protocol).remove(connection);
    }

    /** Closes one of either protocol; false if there is none. */
    boolean dismissOne() {
        return dismissOne(Protocol.CA) || dismissOne(Protocol.PVA);
    }

    /** Closes the oldest; false if there is none. */
    public synchronized boolean dismissOne(Protocol protocol) {
        Iterator<Map.Entry<Peer, Long>> oldestFirst = of(protocol).entrySet().iterator();
        while (oldestFirst.hasNext()) {
            var arrival = oldestFirst.next();
            Peer connection = arrival.getKey();
            boolean pending = !connection.hasGreeted();
            if (pending && System.nanoTime() - arrival.getValue() < GRACE_NANOS) {
                return false;
            }
            oldestFirst.remove();
            if (pending) {
                connection.dismiss(
                        "it has not finished the handshake, and the server is full (EPICS_KICKER_MAX_CONNECTIONS, ulimit -n)");
                return true;
            }
        }
        return false;
    }

    private Map<Peer, Long> of(Protocol protocol) {
        return arrivals.computeIfAbsent(protocol, absent -> new LinkedHashMap<>());
    }
}

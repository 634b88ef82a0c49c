package io.kicker.client.internal;

import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Keeps connections that are no longer wanted until their greeting is over. Base's pvAccess server lets clients in one
 * at a time, and spends six seconds on each that has left meanwhile. After a freeze, clients that gave up and tried
 * again would keep each other out for ever.
 */
final class ClosingCircuits {
    /** More than that server's backlog holds. */
    private static final int MOST_FOR_A_SERVER = 8;

    private static final long LONGEST_STAY_HOURS = 24;

    private final Map<InetSocketAddress, Integer> waiting = new HashMap<>();

    /** Takes over the closing of an open circuit, unless there is no room. */
    boolean admit(ClientCircuit<?> circuit) {
        InetSocketAddress server = circuit.server();
        if (waiting.getOrDefault(server, 0) == MOST_FOR_A_SERVER) {
            return false;
        }
        waiting.merge(server, 1, Integer::sum);
        Future<?> expiry = circuit.loop().schedule(circuit::close, LONGEST_STAY_HOURS, TimeUnit.HOURS);
        circuit.socket().closeFuture().addListener(closed -> {
            expiry.cancel(false);
            waiting.computeIfPresent(server, (same, count) -> count == 1 ? null : count - 1);
        });
        return true;
    }
}

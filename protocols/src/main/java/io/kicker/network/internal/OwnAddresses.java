package io.kicker.network.internal;

import io.kicker.network.shared.Addresses;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** {@link Addresses#isOwn} for one event loop, which cannot ask the system about every datagram. */
public final class OwnAddresses {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final int MOST_ADDRESSES = 4096;

    private final Map<InetAddress, Boolean> known = new HashMap<>();
    private long staleAt = System.nanoTime();

    public boolean contains(InetAddress address) {
        if (System.nanoTime() - staleAt >= 0 || known.size() >= MOST_ADDRESSES) {
            known.clear();
            staleAt = System.nanoTime() + FRESH_NANOS;
        }
        return known.computeIfAbsent(address, Addresses::isOwn);
    }
}

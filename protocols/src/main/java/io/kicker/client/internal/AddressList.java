package io.kicker.client.internal;

import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/**
 * The addresses that a list of hosts stands for. Hosts move and interfaces come and go, so while it is in use it is
 * worked out afresh every second, off the event loop.
 */
final class AddressList {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final ClientContext context;
    private final List<InetSocketAddress> entries;
    private final UnaryOperator<List<InetSocketAddress>> resolver;
    private final Runnable onNews;
    private volatile List<InetSocketAddress> addresses;
    private volatile long staleAt;
    private volatile boolean resolving;

    /** @param onNews run on the event loop when the list has gained an address */
    AddressList(
            ClientContext context,
            List<InetSocketAddress> entries,
            UnaryOperator<List<InetSocketAddress>> resolver,
            Runnable onNews) {
        this.onNews = onNews;
        this.context = context;
        this.entries = entries;
        this.resolver = resolver;
        // Numeric entries need no name server, so the first search need not wait for one.
        List<InetSocketAddress> numeric =
                entries.stream().filter(AddressList::isNumeric).toList();
        addresses = resolver.apply(numeric);
        staleAt = System.nanoTime() + (numeric.size() == entries.size() ? FRESH_NANOS : 0);
    }

    private static boolean isNumeric(InetSocketAddress entry) {
        String host = entry.getHostString();
        return host.equals("localhost") || NetUtil.isValidIpV4Address(host) || NetUtil.isValidIpV6Address(host);
    }

    List<InetSocketAddress> get() {
        if (!resolving && System.nanoTime() - staleAt >= 0) {
            resolving = true;
            context.callbacks().execute(this::refresh);
        }
        return addresses;
    }

    private void refresh() {
        try {
            List<InetSocketAddress> before = addresses;
            addresses = resolver.apply(entries);
            if (!before.containsAll(addresses)) {
                context.execute(onNews);
            }
        } finally {
            staleAt = System.nanoTime() + FRESH_NANOS;
            resolving = false;
        }
    }
}

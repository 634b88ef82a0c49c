package io.kicker.client.internal;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A claim that a server has a name.
 *
 * @param server where to connect
 * @param identity what tells that server from all others, whatever its address; Channel Access has no such thing
 */
public record SearchReply(
        InetSocketAddress server, @Nullable Object identity) {

    /** A server of Channel Access has no identity, but one on this host is known by its port. */
    public boolean isSameServer(SearchReply other, Predicate<InetAddress> isOwn) {
        if (identity != null) {
            return identity.equals(other.identity);
        }
        return server.equals(other.server)
                || (server.getPort() == other.server.getPort()
                        && isOwn.test(server.getAddress())
                        && isOwn.test(other.server.getAddress()));
    }
}

package io.kicker.client.internal;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A claim that a server has a name.
 *
 * @param server where to connect
 * @param identity what tells that server from all others, whatever its address; Channel Access has no such thing
 */
public record SearchReply(
        InetSocketAddress server, @Nullable Object identity) {}

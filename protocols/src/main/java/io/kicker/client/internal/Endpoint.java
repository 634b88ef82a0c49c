package io.kicker.client.internal;

import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import java.net.InetSocketAddress;

/** Where a channel is connected, and what it may do there. */
public record Endpoint(Protocol protocol, InetSocketAddress server, Rights rights) {
    /** An address as people write it. */
    public static String text(InetSocketAddress address) {
        String host = address.getHostString();
        return (host.indexOf(':') < 0 ? host : "[" + host + "]") + ":" + address.getPort();
    }

    @Override
    public String toString() {
        return "the " + protocol + " server at " + text(server);
    }
}

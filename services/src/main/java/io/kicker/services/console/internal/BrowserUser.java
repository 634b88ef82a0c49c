package io.kicker.services.console.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Source;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Someone at a browser, who has the rights of an anonymous user at that address. */
record BrowserUser(Source channels, Caller caller) {
    BrowserUser(Source channels, InetAddress address) {
        this(channels, Caller.anonymous(address));
    }

    /** The channel, whatever the visitor's rights to it; null if there is none, or if it refuses to open. */
    @Nullable
    Channel open(String name, Channel.Listener listener) {
        try {
            return channels.open(name, caller, listener);
        } catch (ChannelException | IllegalArgumentException refused) {
            return null;
        }
    }

    boolean mayRead(String name) {
        return ifReadable(name, channel -> true).isPresent();
    }

    /** Whether the IOC has a PV that the visitor is not to know of. */
    boolean isBarredFrom(String name) {
        return channels.has(name) && !mayRead(name);
    }

    /** Uses a channel for a moment. */
    <T> Optional<T> ifReadable(String name, Function<Channel, T> use) {
        try (Channel channel = open(name, Channel.Listener.NONE)) {
            return channel != null && channel.rights().canRead() ? Optional.of(use.apply(channel)) : Optional.empty();
        }
    }
}

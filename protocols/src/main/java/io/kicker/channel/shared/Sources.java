package io.kicker.channel.shared;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Several sources as one. The first that has a name serves it. */
public final class Sources implements Source {
    private volatile Source[] sources;

    public Sources(Source... first) {
        sources = first.clone();
    }

    public synchronized void add(Source source) {
        Source[] more = Arrays.copyOf(sources, sources.length + 1);
        more[sources.length] = source;
        sources = more;
    }

    @Override
    public boolean has(String name) {
        return has(name, Protocol.LOCAL);
    }

    @Override
    public boolean has(String name, Protocol protocol) {
        for (Source source : sources) {
            if (source.has(name, protocol)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        for (Source source : sources) {
            Channel channel = source.open(name, caller, listener);
            if (channel != null) {
                return channel;
            }
        }
        return null;
    }

    @Override
    public Collection<String> names() {
        return Arrays.stream(sources).flatMap(source -> source.names().stream()).toList();
    }

    @Override
    public long revision() {
        Source[] present = sources;
        return present.length
                + Arrays.stream(present).mapToLong(Source::revision).sum();
    }
}

package io.kicker.ioc;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The channels of a service. Every name that no record has passes through it, so what it throws must stop here. */
final class ServiceSource implements Source {
    private final String service;
    private final Source source;
    private final AtomicBoolean reported = new AtomicBoolean();

    ServiceSource(String service, Source source) {
        this.service = service;
        this.source = source;
    }

    @Override
    public boolean has(String name) {
        return has(name, Protocol.LOCAL);
    }

    @Override
    public boolean has(String name, Protocol protocol) {
        try {
            return source.has(name, protocol);
        } catch (Throwable e) {
            report(e);
            return false;
        }
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        try {
            return source.open(name, caller, listener);
        } catch (ChannelException refusal) {
            throw refusal;
        } catch (Throwable e) {
            report(e);
            if (has(name, caller.protocol())) {
                throw new ChannelException("the service " + service + " failed: " + e, e);
            }
            return null;
        }
    }

    @Override
    public Collection<String> names() {
        try {
            return List.copyOf(source.names());
        } catch (Throwable e) {
            report(e);
            return List.of();
        }
    }

    @Override
    public long revision() {
        try {
            return source.revision();
        } catch (Throwable e) {
            report(e);
            return 0;
        }
    }

    private void report(Throwable failure) {
        if (!reported.getAndSet(true)) {
            LoggerFactory.getLogger(ServiceSource.class)
                    .error("The service {} failed; further failures are not logged", service, failure);
        }
    }
}

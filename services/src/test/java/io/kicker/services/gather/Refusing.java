package io.kicker.services.gather;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Source;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import java.io.Closeable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves one name, which cannot be opened. */
final class Refusing implements Service, Source {
    @Override
    public String name() {
        return "refusing";
    }

    @Override
    public Closeable start(ServiceContext context) {
        context.serve(this);
        return () -> {};
    }

    @Override
    public boolean has(String name) {
        return name.equals(name());
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        if (has(name)) {
            throw new ChannelException("not today");
        }
        return null;
    }

    @Override
    public List<String> names() {
        return List.of(name());
    }
}

package io.kicker.server;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Source;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Some PVs to serve. */
public class Pvs implements Source {
    private final Map<String, Channel> byName = new ConcurrentHashMap<>();
    public final List<Caller> callers = new CopyOnWriteArrayList<>();

    public final <C extends Channel> C add(String name, C pv) {
        byName.put(name, pv);
        return pv;
    }

    @Override
    public boolean has(String name) {
        return byName.containsKey(name);
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        Channel channel = byName.get(name);
        if (channel instanceof FakePv pv) {
            callers.add(caller);
            pv.listeners.add(listener);
        }
        return channel;
    }

    @Override
    public Collection<String> names() {
        return byName.keySet();
    }

    @Override
    public long revision() {
        return byName.size();
    }
}

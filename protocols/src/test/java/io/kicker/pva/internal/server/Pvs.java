package io.kicker.pva.internal.server;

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
final class Pvs implements Source {
    private final Map<String, Pv> byName = new ConcurrentHashMap<>();
    final List<Caller> callers = new CopyOnWriteArrayList<>();

    Pv add(String name, Pv pv) {
        byName.put(name, pv);
        return pv;
    }

    @Override
    public boolean has(String name) {
        return byName.containsKey(name);
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        Pv pv = byName.get(name);
        if (pv != null) {
            callers.add(caller);
            pv.listeners.add(listener);
        }
        return pv;
    }

    @Override
    public Collection<String> names() {
        return byName.keySet();
    }
}

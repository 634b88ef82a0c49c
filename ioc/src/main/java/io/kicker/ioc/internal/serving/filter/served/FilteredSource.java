package io.kicker.ioc.internal.serving.filter.served;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Source;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.serving.filter.FilteredName;
import io.kicker.ioc.internal.serving.filter.Filters;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Serves the names in which filters follow a field. Other names never reach a filter, and so pay nothing for them. */
public final class FilteredSource implements Source {
    private final Source fields;
    private final Engine engine;
    private final Map<String, AtomicBoolean> states;

    /** Filters the channels of a source that serves the engine's records. */
    public FilteredSource(Source fields, Engine engine, Map<String, AtomicBoolean> states) {
        this.fields = fields;
        this.engine = engine;
        this.states = states;
    }

    /** Faulty filters are not searched for in vain for ever: as in Base, the search is answered and the channel refused. */
    @Override
    public boolean has(String name) {
        FilteredName parts = FilteredName.of(name);
        return parts != null && fields.has(parts.field());
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        FilteredName parts = FilteredName.of(name);
        Channel field = parts == null ? null : fields.open(parts.field(), caller, listener);
        if (parts == null || field == null) {
            return null;
        }
        FieldAddress address = Objects.requireNonNull(engine.directory().address(parts.field()));
        try {
            return new FilteredChannel(
                    field,
                    address,
                    caller.protocol(),
                    input -> new Filters(parts.filters(), input, engine, states::get));
        } catch (IllegalArgumentException e) {
            field.close();
            LoggerFactory.getLogger(FilteredSource.class).debug("Refused {}: {}", parts.field(), e.getMessage());
            return null;
        }
    }

    @Override
    public Collection<String> names() {
        return List.of();
    }
}

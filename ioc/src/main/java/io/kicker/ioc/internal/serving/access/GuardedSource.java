package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.ioc.internal.record.database.RecordChannel;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * A source under the IOC's rules. Without rules, and for the IOC itself, it hands out the channels as they are.
 *
 * @param holdsValues whether its channels can be read without a refresh, so that a trapped write can show the old value
 */
record GuardedSource(Source source, boolean holdsValues, VerdictCache verdicts, TrapLog log) implements Source {
    @Override
    public boolean has(String name) {
        return source.has(name);
    }

    @Override
    public boolean has(String name, Protocol protocol) {
        return source.has(name, protocol);
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        Channel channel = source.open(name, caller, listener);
        if (channel == null || caller.isExempt() || !verdicts.hasRules()) {
            return channel;
        }
        GuardedChannel guarded = channel instanceof RecordChannel field
                ? new GuardedField(this, field, name, caller, listener)
                : new GuardedChannel(this, channel, name, caller, listener);
        verdicts.add(guarded);
        return guarded;
    }

    @Override
    public Collection<String> names() {
        return source.names();
    }

    @Override
    public long revision() {
        return source.revision();
    }
}

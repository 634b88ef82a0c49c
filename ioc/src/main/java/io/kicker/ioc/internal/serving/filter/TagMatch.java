package io.kicker.ioc.internal.serving.filter;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Events;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** The {@code utag} filter: passes the first update, and then those whose user tag has certain bits. */
record TagMatch(int mask, int value) implements Filter {
    static TagMatch of(FilterOptions options) {
        return new TagMatch(options.integer("M", -1), options.integer("V", 0));
    }

    @Override
    public Predicate<Sample> start() {
        var begun = new AtomicBoolean();
        return update -> (update.events() & Events.PROPERTY) != 0
                || !begun.getAndSet(true)
                || (update.userTag() & mask) == value;
    }
}

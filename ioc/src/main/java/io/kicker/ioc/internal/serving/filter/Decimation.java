package io.kicker.ioc.internal.serving.filter;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Events;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** The {@code dec} filter: passes the first of every so many updates. */
record Decimation(int period) implements Filter {
    static Decimation of(FilterOptions options) {
        int period = options.integer("n", 0);
        if (period < 1) {
            throw options.fault("n must be at least 1");
        }
        return new Decimation(period);
    }

    @Override
    public Predicate<Sample> start() {
        var seen = new AtomicLong();
        return update -> (update.events() & Events.PROPERTY) != 0 || seen.getAndIncrement() % period == 0;
    }
}

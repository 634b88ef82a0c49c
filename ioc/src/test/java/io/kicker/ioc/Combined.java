package io.kicker.ioc;

import io.kicker.channel.Source;
import java.util.List;

/** Joins sources as an IOC does, for tests that have none. */
public final class Combined {
    private Combined() {}

    public static Source of(Source... parts) {
        var all = new Sources();
        List.of(parts).forEach(all::add);
        return all;
    }
}

package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import java.util.List;

/** Counts what variables, arguments and included protocols add, against the limit. */
final class Expansion {
    private final StreamLimits limits;
    private long size;

    Expansion(StreamLimits limits) {
        this.limits = limits;
    }

    void add(long amount, Location location) {
        size += amount;
        if (size > limits.get(StreamLimits.EXPANSION)) {
            throw new LoadException(
                    location,
                    "variables and included protocols expand to more than "
                            + limits.describe(StreamLimits.EXPANSION, "characters"));
        }
    }

    void add(List<Token> tokens, Location location) {
        add(tokens.stream().mapToLong(token -> token.text().length()).sum(), location);
    }
}

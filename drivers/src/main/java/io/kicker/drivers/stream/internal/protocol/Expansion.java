package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import java.util.List;

/** Counts what variables, arguments and included protocols add, against the limit. */
final class Expansion {
    private long size;

    void add(long amount, Location location) {
        size += amount;
        if (size > StreamLimits.of(StreamLimits.EXPANSION)) {
            throw new LoadException(
                    location,
                    "variables and included protocols expand to more than "
                            + StreamLimits.describe(StreamLimits.EXPANSION, "characters"));
        }
    }

    void add(List<Token> tokens, Location location) {
        add(tokens.stream().mapToLong(token -> token.text().length()).sum(), location);
    }
}

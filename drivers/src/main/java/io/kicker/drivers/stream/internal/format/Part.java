package io.kicker.drivers.stream.internal.format;

import io.kicker.ioc.fault.Location;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Supplier;

/** A piece of the string of an {@code in} or {@code out} command, compiled for one {@link Direction}. */
public sealed interface Part permits Format, FixedPart {
    /** Where the protocol file has it. */
    Location location();

    /**
     * Compiles the string of a command.
     *
     * @param now gives {@code %T} the local zone and today's date
     * @throws LoadException if a format is faulty
     */
    static List<Part> parse(
            List<Symbol> symbols, Direction direction, Supplier<ZonedDateTime> now, StreamLimits limits) {
        return new PartParser(symbols, direction, now, limits).parts();
    }
}

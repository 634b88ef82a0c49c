package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.binding.BoundProtocol;
import io.kicker.drivers.stream.internal.format.Format;
import java.util.function.BooleanSupplier;

/**
 * A record that speaks to a simulated instrument.
 *
 * @param listens whether its SCAN is {@code I/O Intr} at this moment
 */
public record Speaker(String name, boolean isOutput, BoundProtocol bound, BooleanSupplier listens) {
    /** The record, or the field of another, whose value a format prints or takes. */
    String ownerOf(Format format) {
        String other = format.redirection();
        return other == null || bound.isOwn(format) ? name : other.replaceFirst("\\.R?VAL$", "");
    }
}

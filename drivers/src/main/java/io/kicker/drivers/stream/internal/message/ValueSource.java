package io.kicker.drivers.stream.internal.message;

import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatValue;
import java.util.List;

/** Gives the values that a message prints: a record's, or a simulated instrument's. */
@FunctionalInterface
public interface ValueSource {
    /** The format's value, or the elements of its array. */
    List<? extends FormatValue> get(Format format);

    /** What a simulated instrument says where the reader skips a value. */
    default List<? extends FormatValue> skipped(Format format) {
        return List.of(format.sample());
    }
}

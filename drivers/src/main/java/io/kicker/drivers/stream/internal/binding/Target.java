package io.kicker.drivers.stream.internal.binding;

import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.ValueType;
import java.util.List;

/** Where a format takes its values from, and puts them. Printing changes no state, so any thread may do it. */
interface Target {
    /** Whether a format of this type can be used for output, or for input. */
    boolean takes(ValueType type, Direction direction);

    /** What is to be printed, in {@code @init} or in any other run. */
    List<? extends FormatValue> get(ValueType type, boolean initial);

    /** What a reply must hold to leave the value as it is, for a simulated instrument. */
    default List<? extends FormatValue> present(ValueType type) {
        return get(type, true);
    }

    /** Stores what was scanned, and says whether it was acceptable. */
    boolean put(ValueType type, List<FormatValue> values, boolean initial);

    /** The most elements that a format may scan. */
    default int capacity(ValueType type) {
        return 1;
    }
}

package io.kicker.drivers.stream.internal.message;

import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatValue;
import java.util.List;

/** Takes the values that a message scans. */
@FunctionalInterface
public interface ValueSink {
    /**
     * Takes a format's value, or the elements of its array: at least one.
     *
     * @return false to refuse it, which is a mismatch
     */
    boolean put(Format format, List<FormatValue> values);

    /** The most elements that the format may scan. */
    default int capacity(Format format) {
        return 1;
    }
}

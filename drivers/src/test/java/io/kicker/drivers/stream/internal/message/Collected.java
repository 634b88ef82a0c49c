package io.kicker.drivers.stream.internal.message;

import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatValue;
import java.util.ArrayList;
import java.util.List;

/** Keeps what a message scans. */
final class Collected implements ValueSink {
    final List<FormatValue> values = new ArrayList<>();
    private final int capacity;

    Collected(int capacity) {
        this.capacity = capacity;
    }

    @Override
    public boolean put(Format format, List<FormatValue> scanned) {
        return values.addAll(scanned);
    }

    @Override
    public int capacity(Format format) {
        return capacity;
    }

    /** Gives each format the next of the values. */
    static ValueSource inTurn(List<? extends FormatValue> values) {
        var rest = values.iterator();
        return format -> List.of(rest.next());
    }
}

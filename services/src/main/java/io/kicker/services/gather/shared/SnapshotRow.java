package io.kicker.services.gather.shared;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One member in a gather's value.
 *
 * @param value null if the member is missing
 * @param time null if the member is missing
 * @param spread null unless the value is a mean
 */
public record SnapshotRow(
        String name,
        @Nullable Object value,
        Severity severity,
        String message,
        @Nullable Instant time,
        @Nullable Double spread) {
    /** The rows of an NTScalarMultiChannel or an NTMultiChannel. */
    public static List<SnapshotRow> allOf(Structure gather) {
        List<String> names = gather.getArray("channelName").toStrings();
        return IntStream.range(0, names.size())
                .mapToObj(i -> of(gather, names.get(i), i))
                .toList();
    }

    /** A gather's values as {@link SnapshotReader} would give them: by names without protocols, and empty if missing. */
    public static Map<String, Any> valuesOf(Structure gather) {
        var values = new LinkedHashMap<String, Any>();
        for (SnapshotRow row : allOf(gather)) {
            boolean missing = row.value instanceof Number number && Double.isNaN(number.doubleValue());
            values.putIfAbsent(GatherNames.withoutProtocol(row.name), missing ? Any.EMPTY : Any.of(row.value));
        }
        return values;
    }

    private static SnapshotRow of(Structure gather, String name, int index) {
        boolean connected = gather.getArray("isConnected").getLong(index) != 0;
        Instant time = Instant.ofEpochSecond(
                gather.getArray("secondsPastEpoch").getLong(index),
                gather.getArray("nanoseconds").getLong(index));
        return new SnapshotRow(
                name,
                connected ? Any.of(gather.getArray("value").get(index)).value() : null,
                Severity.of((int) gather.getArray("severity").getLong(index)),
                gather.getArray("message").getString(index),
                connected ? time : null,
                gather.has("spread") && gather.getArray("spread").length() > index
                        ? gather.getArray("spread").getDouble(index)
                        : null);
    }

    public boolean isConnected() {
        return time != null;
    }
}

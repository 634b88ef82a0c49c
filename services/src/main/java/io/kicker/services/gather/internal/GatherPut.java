package io.kicker.services.gather.internal;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Failure;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.services.gather.shared.GatherNames;
import io.kicker.text.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;

/** One put to a gather: a value for each member, or for each that it names, and what became of them. */
final class GatherPut {
    private final GatherDefinition definition;
    private final Array values;

    /** For each member, the index of its value; -1 if it is to be left alone. */
    private final int[] indices;

    private final Map<Integer, String> failures = new ConcurrentSkipListMap<>();

    /** Checks that the put fits the gather. */
    GatherPut(GatherDefinition definition, Structure given, ChangeSet changes) {
        this.definition = definition;
        values = given.getArray("value");
        if (!changes.touches(given.type(), "value")) {
            throw new ChannelException("only the value of " + definition.name() + " can be written");
        }
        List<String> names = changes.touches(given.type(), "channelName")
                ? given.getArray("channelName").toStrings()
                : List.of();
        indices = names.isEmpty() || names.equals(definition.pvs()) ? inOrder() : byName(names);
        // A client that puts back all that it got says how good each reading was.
        Array severity = given.getArray("severity");
        boolean judged = changes.touches(given.type(), "severity") && severity.length() == values.length();
        for (int member = 0; member < indices.length; member++) {
            int index = indices[member];
            if (index >= 0 && (isMissing(index) || (judged && severity.getLong(index) >= Severity.INVALID.code()))) {
                indices[member] = -1;
                failures.put(
                        member, "left as it was, since its value is " + (isMissing(index) ? "missing" : "INVALID"));
            }
        }
    }

    private int[] inOrder() {
        int size = definition.pvs().size();
        if (values.length() != size) {
            throw new ChannelException(
                    definition.name() + " has " + size + " members, but the put has " + values.length() + " values");
        }
        return IntStream.range(0, size).toArray();
    }

    private int[] byName(List<String> names) {
        if (names.size() != values.length()) {
            throw new ChannelException(
                    "the put names " + names.size() + " members, but has " + values.length() + " values");
        }
        var named = new HashMap<String, Integer>();
        for (int i = 0; i < names.size(); i++) {
            Integer earlier = named.put(names.get(i), i);
            if (earlier != null && !values.get(earlier).equals(values.get(i))) {
                throw new ChannelException("the put has different values for " + Printable.quote(names.get(i)));
            }
        }
        if (!Set.copyOf(definition.pvs()).containsAll(names)) {
            throw new ChannelException("the put is for other members than those of " + definition.name());
        }
        return definition.pvs().stream()
                .mapToInt(member -> named.getOrDefault(member, -1))
                .toArray();
    }

    /** A missing member reads as NaN or as nothing. Putting such a snapshot back must not send that to a magnet. */
    private boolean isMissing(int index) {
        Object value = values.get(index) instanceof Any any ? any.value() : values.get(index);
        return value == null || (value instanceof Number number && Double.isNaN(number.doubleValue()));
    }

    boolean hasValueFor(int member) {
        return indices[member] >= 0;
    }

    Object valueFor(int member) {
        Object value = values.get(indices[member]);
        return value instanceof Any any ? Objects.requireNonNull(any.value()) : value;
    }

    void failed(int member, Failure failure) {
        failures.put(
                member,
                switch (failure.kind()) {
                    case NOT_CONNECTED -> "disconnected";
                    case DISCONNECTED, CLOSED -> "disconnected during the put, which may have happened";
                    case TIMEOUT -> "not finished in time";
                    case DENIED -> "no write access";
                    case REFUSED, PARTIAL, INVALID -> failure.text();
                });
    }

    /** Throws if any member failed, and names those. */
    void check() {
        if (!failures.isEmpty()) {
            throw new ChannelException(failures.size() + " of " + values.length() + " members failed: "
                    + GatherNames.some(failures.entrySet().stream()
                            .map(failure -> definition.pvs().get(failure.getKey()) + " (" + failure.getValue() + ")")
                            .toList()));
        }
    }
}

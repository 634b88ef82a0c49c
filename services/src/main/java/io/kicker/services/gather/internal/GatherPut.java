package io.kicker.services.gather.internal;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Failure;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.services.gather.shared.GatherNames;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;

/** One put to a gather: a value for each member, and what became of them. */
final class GatherPut {

    private final GatherDefinition definition;
    private final Array values;
    private final BitSet skipped = new BitSet();
    private final Map<Integer, String> failures = new ConcurrentSkipListMap<>();

    /** Checks that the put fits the gather. */
    GatherPut(GatherDefinition definition, Structure given, ChangeSet changes) {
        this.definition = definition;
        values = given.getArray("value");
        int size = definition.pvs().size();
        if (!changes.touches(given.type(), "value")) {
            throw new ChannelException("only the value of " + definition.name() + " can be written");
        }
        if (values.length() != size) {
            throw new ChannelException(
                    definition.name() + " has " + size + " members, but the put has " + values.length() + " values");
        }
        Array names = given.getArray("channelName");
        if (changes.touches(given.type(), "channelName")
                && names.length() > 0
                && !names.toStrings().equals(definition.pvs())) {
            throw new ChannelException("the put is for other members than those of " + definition.name());
        }
        // A client that puts back all that it got says how good each reading was.
        Array severity = given.getArray("severity");
        boolean judged = changes.touches(given.type(), "severity") && severity.length() == size;
        for (int member = 0; member < size; member++) {
            boolean missing = isMissing(member);
            if (missing || (judged && severity.getLong(member) >= Severity.INVALID.code())) {
                skipped.set(member);
                failures.put(member, "left as it was, since its value is " + (missing ? "missing" : "INVALID"));
            }
        }
    }

    /** A missing member reads as NaN or as nothing. Putting such a snapshot back must not send that to a magnet. */
    private boolean isMissing(int member) {
        Object value = values.get(member) instanceof Any any ? any.value() : values.get(member);
        return value == null || (value instanceof Number number && Double.isNaN(number.doubleValue()));
    }

    boolean hasValueFor(int member) {
        return !skipped.get(member);
    }

    Object valueFor(int member) {
        Object value = values.get(member);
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

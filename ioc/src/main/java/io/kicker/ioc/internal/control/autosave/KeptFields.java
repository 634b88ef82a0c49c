package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The fields that did not take their saved values whole. Those values stay in the files until the field is written. */
final class KeptFields {
    private final List<SavedField> added = new ArrayList<>();
    private final Set<RecordField> watched = new HashSet<>();
    private final Map<FieldAddress, Object> valuesAtStart = new ConcurrentHashMap<>();

    /** It takes effect at {@link #watch}, since what initialisation and PINI do to a field is no new setting. */
    synchronized void add(SavedField saved) {
        added.add(saved);
    }

    synchronized void watch() {
        for (SavedField saved : added) {
            RecordField field = saved.address().field();
            valuesAtStart.put(saved.address(), saved.withinDriveLimits());
            if (watched.add(field)) {
                // A put counts even if it changes nothing.
                field.afterPut(record -> written(record, field));
            }
        }
        added.clear();
    }

    private void written(RecordView record, RecordField field) {
        if (!valuesAtStart.isEmpty()) {
            valuesAtStart.remove(record.address(field));
        }
    }

    boolean contains(SavedField saved) {
        Object atStart = valuesAtStart.get(saved.address());
        if (atStart != null && !atStart.equals(saved.withinDriveLimits())) {
            valuesAtStart.remove(saved.address());
            return false;
        }
        return atStart != null;
    }
}

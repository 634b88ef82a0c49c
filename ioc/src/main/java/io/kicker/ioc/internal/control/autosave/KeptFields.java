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
    synchronized void add(SavedField setting) {
        added.add(setting);
    }

    synchronized void watch() {
        for (SavedField setting : added) {
            RecordField field = setting.address().field();
            valuesAtStart.put(setting.address(), setting.withinDriveLimits());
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

    boolean contains(SavedField setting) {
        Object atStart = valuesAtStart.get(setting.address());
        if (atStart != null && !atStart.equals(setting.withinDriveLimits())) {
            valuesAtStart.remove(setting.address());
            return false;
        }
        return atStart != null;
    }
}

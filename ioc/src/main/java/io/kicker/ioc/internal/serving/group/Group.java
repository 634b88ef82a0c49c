package io.kicker.ioc.internal.serving.group;

import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.ioc.internal.record.engine.RecordView;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A group that can be served. Its records share one lock, which is what makes it atomic. */
final class Group {
    final String id;
    final boolean atomic;

    /** Those without a put order by name, and then the others in that order. */
    final List<GroupMapping> mappings;

    private final Map<GroupMapping, FieldAddress> fields;
    private final @Nullable RecordView anyRecord;

    Group(String id, boolean atomic, List<GroupMapping> mappings, Map<GroupMapping, FieldAddress> fields) {
        this.id = id;
        this.atomic = atomic;
        this.mappings = mappings;
        this.fields = fields;
        RecordView first = null;
        for (FieldAddress field : fields.values()) {
            first = first == null ? field.owner() : first;
            LockSet.join(first, field.owner());
        }
        anyRecord = first;
    }

    FieldAddress field(GroupMapping mapping) {
        return Objects.requireNonNull(fields.get(mapping));
    }

    /** Does work while none of the group's records can change. */
    void locked(Runnable work) {
        if (anyRecord == null) {
            work.run();
        } else {
            LockSet held = anyRecord.lock();
            try {
                work.run();
            } finally {
                held.release();
            }
        }
    }

    /** Does work, still under the lock, once the processing or put that holds it has ended. */
    void whenSettled(Runnable work) {
        LockSet held = Objects.requireNonNull(anyRecord).lock();
        held.beforeRelease(work);
        held.release();
    }
}

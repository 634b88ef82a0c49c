package io.kicker.ioc.internal.record.part;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.pvdata.Events;
import java.util.List;
import java.util.Objects;

/** Posts those of some fields that differ from what was last posted, for types that change many at once. */
public final class Changes {
    private final List<? extends RecordField> watched;
    private final Slot<Object[]> posted;

    /** Create it before adding any other {@code afterPut} step to these fields. */
    public Changes(Fields fields, List<? extends RecordField> watched) {
        this.watched = watched;
        posted = fields.slot();
        fields.onStart(this::reset);
        for (int i = 0; i < watched.size(); i++) {
            int index = i;
            RecordField field = watched.get(i);
            // The engine posts every put, except one to a VAL that leaves it to the processing.
            if (!field.name().equals("VAL") || !field.is(FieldTrait.PROCESSES)) {
                field.afterPut(
                        record -> posted(record)[index] = record.address(field).value());
            }
        }
    }

    /** Takes the present values for those that were posted. */
    public void reset(DbRecord record) {
        posted.set(
                record,
                watched.stream().map(field -> record.address(field).value()).toArray());
    }

    /** Has a field posted next time even if it is unchanged. */
    public void mark(DbRecord record, RecordField field) {
        posted(record)[watched.indexOf(field)] = new Object();
    }

    public void post(DbRecord record) {
        post(record, 0);
    }

    /** Posts the changed fields with some more events, and all of them if there is an alarm among these. */
    public void post(DbRecord record, int events) {
        Object[] before = posted(record);
        for (int i = 0; i < before.length; i++) {
            Object now = record.address(watched.get(i)).value();
            boolean changed = !now.equals(before[i]);
            before[i] = now;
            record.post(watched.get(i), (changed ? DbRecord.CHANGED : 0) | (events & Events.ALARM));
        }
    }

    private Object[] posted(DbRecord record) {
        if (posted.get(record) == null) {
            reset(record);
        }
        return Objects.requireNonNull(posted.get(record));
    }
}

package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.NumberField;

/** A number, and the field that remembers what it was when it was last posted, as ORAW does for RVAL. */
public record Tracked(NumberField present, NumberField last) {
    /** Declares the field that remembers. */
    public static Tracked by(Fields fields, NumberField present, String name) {
        return new Tracked(present, fields.like(present, name, READ_ONLY));
    }

    public void reset(DbRecord record) {
        last.copy(record, present);
    }

    /** Says whether the number has changed, and remembers it. */
    public boolean update(DbRecord record) {
        boolean changed = present.asDouble(record) != last.asDouble(record);
        reset(record);
        return changed;
    }

    /** Posts the number only if it has changed, and then with the events that are given. */
    public void postChange(DbRecord record, int events) {
        if (update(record)) {
            record.post(present, events | CHANGED);
        }
    }

    /** For a number that a put has changed: leaves it to the processing that follows, and posts it if none does. */
    public void postAfterPut(DbRecord record) {
        if (!record.isWatched()) {
            reset(record);
        } else if (present.asDouble(record) != last.asDouble(record)) {
            record.afterUnlock(() -> record.locked(self -> {
                if (!record.isActive()) {
                    postChange(record, 0);
                }
            }));
        }
    }

    /** Settles the alarm, and posts the number as the record's value. Returns the events. */
    public int postAsValue(DbRecord record) {
        int events = record.settleAlarm() | (update(record) ? CHANGED : 0);
        record.post(present, events);
        return events;
    }
}

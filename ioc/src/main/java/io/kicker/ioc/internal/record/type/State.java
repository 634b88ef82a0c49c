package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.TextField;

/** {@code state}: a short text for a state program to show. */
final class State extends RecordType {
    private final TextField val = fields.text("VAL", 20, PROCESSES);
    private final TextField oval = fields.text("OVAL", 20, READ_ONLY);

    State() {
        super("state");
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(common::stamp, record -> {
            record.setUndefined(false);
            int events = record.settleAlarm();
            if (!val.get(record).equals(oval.get(record))) {
                oval.set(record, val.get(record));
                record.post(val, events | CHANGED);
            }
        });
    }
}

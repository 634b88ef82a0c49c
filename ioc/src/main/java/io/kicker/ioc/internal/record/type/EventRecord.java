package io.kicker.ioc.internal.record.type;

import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.pvdata.Events;

/** {@code event}: sets off the scan of the event that its value names. */
final class EventRecord extends RecordType {
    private final TextField val = fields.text("VAL", 40);
    private final Input input = new Input(fields, common, val)
            .simulated(fields.text("SVAL", 40))
            .then(record -> record.setUndefined(false), record -> {});

    EventRecord() {
        super("event");
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(record -> {
            if (!val.get(record).isEmpty()) {
                record.engine().scans().postFrom(record, val.get(record));
            }
            record.post(val, record.settleAlarm() | Events.VALUE);
        });
    }
}

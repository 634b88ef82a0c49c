package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Tracked;

/** {@code permissive}: a value and a flag for a handshake between a server and its client. */
final class Permissive extends RecordType {
    private final Tracked val = Tracked.by(fields, fields.integer("VAL", USHORT, PROCESSES), "OVAL");
    private final Tracked wflg = Tracked.by(fields, fields.integer("WFLG", USHORT, PROCESSES), "OFLG");

    Permissive() {
        super("permissive");
        fields.text("LABL", 20, PROCESSES);
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(common::stamp, record -> {
            record.setUndefined(false);
            int events = record.settleAlarm();
            val.postChange(record, events);
            wflg.postChange(record, events);
        });
    }
}

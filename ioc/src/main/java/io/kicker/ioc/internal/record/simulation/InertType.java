package io.kicker.ioc.internal.record.simulation;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;

import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.pvdata.ScalarType;

/** An unknown type of record. It has whatever fields the files set, and processing only stamps and posts its value. */
final class InertType extends RecordType {
    private final RecordField val = fields.add(new UntypedField(fields, "VAL", 0.0, PROCESSES, ON_SCALE));

    InertType(String name) {
        super(name);
        fields.device("Soft Channel");
        new Display(fields, ScalarType.DOUBLE, (record, field) -> field.is(ON_SCALE));
    }

    @Override
    public RecordField undeclaredField(String fieldName) {
        return UntypedField.declare(fields, fieldName, allFields().size());
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(common::stamp, record -> {
            record.setUndefined(false);
            record.post(val, record.settleAlarm() | CHANGED);
        });
    }
}

package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.NumberField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.pvdata.Metadata.Range;

/** DRVH and DRVL, between which an output is held. They are its control range. */
public final class DriveLimits {
    private final NumberField value;
    private final NumberField drvh;
    private final NumberField drvl;

    /** The control range of an integer falls back to its display range while the limits are not in force. */
    public DriveLimits(Fields fields, NumberField value) {
        this.value = value;
        drvh = fields.like(value, "DRVH", PROCESSES, PROPERTY);
        drvl = fields.like(value, "DRVL", PROCESSES, PROPERTY);
        fields.present((record, field, into) -> {
            if (field.is(ON_SCALE) && (value instanceof RealField || exceeds(record, drvh, drvl))) {
                into.control(new Range(drvl.asDouble(record), drvh.asDouble(record)));
            }
        });
    }

    public void clamp(DbRecord record) {
        if (!exceeds(record, drvh, drvl)) {
            return;
        }
        if (exceeds(record, value, drvh)) {
            value.copy(record, drvh);
        } else if (exceeds(record, drvl, value)) {
            value.copy(record, drvl);
        }
    }

    private static boolean exceeds(DbRecord record, NumberField one, NumberField other) {
        return one instanceof RealField
                ? one.asDouble(record) > other.asDouble(record)
                : one.asLong(record) > other.asLong(record);
    }
}

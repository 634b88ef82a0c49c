package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.NumberField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.pvdata.Events;

/** MDEL and ADEL: how far the value must move before monitors, and archivers, are told. */
public final class Deadbands {
    private final NumberField value;
    private final NumberField mdel;
    private final NumberField adel;
    private final NumberField mlst;
    private final NumberField alst;

    public Deadbands(Fields fields, NumberField value) {
        this.value = value;
        mdel = fields.like(value, "MDEL");
        adel = fields.like(value, "ADEL");
        mlst = fields.like(value, "MLST", READ_ONLY, ON_SCALE);
        alst = fields.like(value, "ALST", READ_ONLY, ON_SCALE);
        fields.onInitialValue(this::reset);
    }

    /** Takes the present value for the last that was posted. */
    public void reset(DbRecord record) {
        mlst.copy(record, value);
        alst.copy(record, value);
    }

    public double monitorDeadband(DbRecord record) {
        return mdel.asDouble(record);
    }

    /** Settles the alarm and posts the value. Returns the events, for the fields that are posted with it. */
    public int post(DbRecord record) {
        int events = record.settleAlarm();
        if (hasLeft(record, mlst, mdel)) {
            mlst.copy(record, value);
            events |= Events.VALUE;
        }
        if (hasLeft(record, alst, adel)) {
            alst.copy(record, value);
            events |= Events.ARCHIVE;
        }
        record.post(value, events);
        return events;
    }

    private boolean hasLeft(DbRecord record, NumberField last, NumberField deadband) {
        if (value instanceof RealField) {
            return distance(last.asDouble(record), value.asDouble(record)) > deadband.asDouble(record);
        }
        long from = last.asLong(record);
        long to = value.asLong(record);
        long width = deadband.asLong(record);
        return width < 0 || Long.compareUnsigned(Math.max(from, to) - Math.min(from, to), width) > 0;
    }

    /** NaN and each infinity are at no distance from themselves, and infinitely far from all else. */
    private static double distance(double from, double to) {
        double distance = Math.abs(to - from);
        if (Double.isNaN(distance)) {
            return Double.compare(from, to) == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        return distance;
    }
}

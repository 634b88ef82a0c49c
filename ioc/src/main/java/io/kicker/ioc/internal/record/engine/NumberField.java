package io.kicker.ioc.internal.record.engine;

import io.kicker.pvdata.ScalarType;

/** A field that holds one number, for the parts that serve both integers and reals. */
public abstract class NumberField extends RecordField {
    NumberField(String name, FieldTrait... traits) {
        super(name, traits);
    }

    public abstract ScalarType type();

    @Override
    public final ScalarType type(DbRecord record) {
        return type();
    }

    public abstract double asDouble(DbRecord record);

    public abstract long asLong(DbRecord record);

    /** Takes the value of another field, exactly if that has the same type. */
    public abstract void copy(DbRecord record, NumberField from);
}

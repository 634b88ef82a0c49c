package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;

/** A field that holds an integer of any width. What is set is cut to that width. */
public class IntField extends NumberField {
    private final Fields owner;
    private final ScalarType type;
    private final int slot;
    private long most = Long.MAX_VALUE;

    IntField(Fields owner, String name, ScalarType type, FieldTrait... traits) {
        super(name, traits);
        this.owner = owner;
        this.type = type;
        slot = owner.addInteger();
    }

    public final IntField initially(long value) {
        owner.integers[slot] = value;
        return this;
    }

    /** Refuses a database file that gives more. */
    public final IntField atMost(long limit) {
        most = limit;
        return this;
    }

    public final long get(DbRecord record) {
        return record.integers[slot];
    }

    /** The value of a field that is known to fit an {@code int}, or else its low bits. */
    public final int getInt(DbRecord record) {
        return (int) get(record);
    }

    public final boolean isSet(DbRecord record) {
        return get(record) != 0;
    }

    public final void set(DbRecord record, long value) {
        record.assertLocked();
        record.integers[slot] = type.wrap(value);
    }

    public final void set(DbRecord record, boolean value) {
        record.assertLocked();
        record.integers[slot] = value ? 1 : 0;
    }

    @Override
    public final ScalarType type() {
        return type;
    }

    @Override
    public final double asDouble(DbRecord record) {
        return (double) get(record);
    }

    @Override
    public final long asLong(DbRecord record) {
        return get(record);
    }

    @Override
    public final void copy(DbRecord record, NumberField from) {
        set(record, from.asLong(record));
    }

    @Override
    public Range range() {
        double span = Math.scalb(1.0, Byte.SIZE * type.width());
        return type.isUnsigned() ? new Range(0, span - 1) : new Range(-span / 2, span / 2 - 1);
    }

    @Override
    public final void read(DbRecord record, Sample into) {
        into.setInteger(type, get(record));
    }

    @Override
    public void store(DbRecord record, Sample value) {
        adopt(record, value);
    }

    @Override
    public final void adopt(DbRecord record, Sample value) {
        set(record, Conversions.toInteger(value, type));
    }

    @Override
    public void load(DbRecord record, String text) {
        long value = type.wrap(Literals.integer(text));
        if (value > most) {
            throw new IllegalArgumentException(text + " is more than the limit of " + most);
        }
        set(record, value);
    }
}

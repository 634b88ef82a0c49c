package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;

/** A field that holds a {@code double}. */
public final class RealField extends NumberField {
    private static final Range WIDEST = new Range(-1e300, 1e300);

    private final Fields owner;
    private final int slot;
    private int mark;

    RealField(Fields owner, String name, FieldTrait... traits) {
        super(name, traits);
        this.owner = owner;
        slot = owner.addReal();
    }

    public RealField initially(double value) {
        owner.reals[slot] = value;
        return this;
    }

    public double get(DbRecord record) {
        return record.reals[slot];
    }

    public void set(DbRecord record, double value) {
        record.assertLocked();
        record.reals[slot] = value;
        if (mark != 0) {
            record.marks |= mark;
        }
    }

    /** Has each {@link #set} add these bits to the record's {@linkplain DbRecord#marks() marks}. */
    public void marking(int bits) {
        mark = bits;
    }

    /** Where {@link DbRecord#reals} has the value. Fields that are declared one after another are neighbours. */
    public int slot() {
        return slot;
    }

    @Override
    public ScalarType type() {
        return ScalarType.DOUBLE;
    }

    @Override
    public double asDouble(DbRecord record) {
        return get(record);
    }

    @Override
    public long asLong(DbRecord record) {
        return (long) get(record);
    }

    @Override
    public void copy(DbRecord record, NumberField from) {
        set(record, from.asDouble(record));
    }

    @Override
    public Range range() {
        return WIDEST;
    }

    @Override
    public void read(DbRecord record, Sample into) {
        into.setDouble(get(record));
    }

    @Override
    public void store(DbRecord record, Sample value) {
        set(record, Conversions.toDouble(value));
    }

    @Override
    public void load(DbRecord record, String text) {
        set(record, Literals.real(text));
    }
}

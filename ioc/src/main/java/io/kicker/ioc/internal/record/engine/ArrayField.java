package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.util.Arrays;
import java.util.function.Function;

/** A field that holds an immutable array, which readers share. It takes no memory until it is used. */
public class ArrayField extends RecordField {
    /** The most elements that a record may ask for. */
    public static final int MAX_CAPACITY = 1 << 28;

    private final Slot<Array> slot;
    private final Function<DbRecord, ScalarType> element;
    private final IntField capacity;
    private final IntField length;

    /** Keeps {@code length} at the number of elements in use. */
    public ArrayField(
            Fields owner,
            String name,
            Function<DbRecord, ScalarType> element,
            IntField capacity,
            IntField length,
            FieldTrait... traits) {
        super(name, traits);
        this.element = element;
        this.capacity = capacity;
        this.length = length;
        slot = owner.slot();
    }

    public final Array get(DbRecord record) {
        Array array = slot.get(record);
        if (array == null) {
            array = build(record);
            slot.set(record, array);
        }
        return array;
    }

    /** Sets elements that have the field's type and fit. */
    public void set(DbRecord record, Array array) {
        slot.set(record, array);
        length.set(record, array.length());
    }

    /** Shows no elements, but leaves the field that counts them as it is. */
    public final void hide(DbRecord record) {
        slot.set(record, Array.empty(type(record)));
    }

    /** Has the elements built afresh when they are next read. */
    public final void invalidate(DbRecord record) {
        slot.set(record, null);
    }

    /** The elements of a field that has not been set: zeros, unless a record type keeps them in a form of its own. */
    protected Array build(DbRecord record) {
        ScalarType type = type(record);
        int count = Math.min(length.getInt(record), capacity(record));
        if (type != ScalarType.STRING) {
            return Conversions.convert(Array.wrap(ScalarType.BYTE, new byte[count]), type, 0);
        }
        var strings = new String[count];
        Arrays.fill(strings, "");
        return Array.wrap(type, strings);
    }

    @Override
    public final ScalarType type(DbRecord record) {
        return element.apply(record);
    }

    @Override
    public final Kind kind(DbRecord record) {
        return Kind.ARRAY;
    }

    @Override
    public final int capacity(DbRecord record) {
        return capacity.getInt(record);
    }

    @Override
    public final void read(DbRecord record, Sample into) {
        into.setArray(get(record));
    }

    @Override
    public final void store(DbRecord record, Sample value) {
        set(record, convert(record, value));
    }

    /** The value as elements that this field could hold. */
    public final Array convert(DbRecord record, Sample value) {
        ScalarType type = type(record);
        if (type != ScalarType.STRING) {
            return Conversions.toArray(value, type, capacity(record), 0);
        }
        Array whole = Conversions.toArray(value, type, capacity(record), precision(record));
        var strings = new String[whole.length()];
        Arrays.setAll(strings, i -> EpicsStrings.clip(whole.getString(i), EpicsStrings.SHORT));
        return Array.wrap(type, strings);
    }

    @Override
    public final void load(DbRecord record, String text) {
        throw new IllegalArgumentException("an array cannot be set in a file; use a constant link such as [1, 2, 3]");
    }
}

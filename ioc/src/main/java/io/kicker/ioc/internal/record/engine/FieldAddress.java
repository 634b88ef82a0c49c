package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.internal.Conversions;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;

/**
 * One field of one record, as a channel or a link names it.
 *
 * @param asBytes whether the name ends in {@code $}, which shows a string as an array of characters
 */
public record FieldAddress(DbRecord record, RecordField field, boolean asBytes) {
    public Kind kind() {
        return asBytes ? Kind.ARRAY : field.kind(record);
    }

    public ScalarType type() {
        return asBytes ? ScalarType.BYTE : field.type(record);
    }

    public int capacity() {
        return asBytes ? field.textSize(record) : field.capacity(record);
    }

    /** Whether this is a long string that has never been set. It needs the lock. */
    public boolean isUnset() {
        return field instanceof LongTextField text && text.isUnset(record);
    }

    /** Fills in the value. It needs the lock. */
    public void read(Sample into) {
        if (!asBytes) {
            field.read(record, into);
        } else if (isUnset()) {
            into.setArray(Array.empty(ScalarType.BYTE));
        } else {
            into.setArray(EpicsStrings.toBytes(field.text(record)));
        }
    }

    /** A value that was sent to this address, as the field itself is to be given it. */
    public Sample decode(Sample value) {
        if (!asBytes || (value.type() == ScalarType.STRING && field instanceof LinkField)) {
            return value;
        }
        return new Sample()
                .setString(EpicsStrings.fromBytes(Conversions.toArray(value, ScalarType.BYTE, capacity(), 0)));
    }
}

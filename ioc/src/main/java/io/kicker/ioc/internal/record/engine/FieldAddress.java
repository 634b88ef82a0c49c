package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.util.List;

/**
 * One field of one record, as a channel or a link names it. Only the record packages use {@link #record}; others use
 * {@link #owner}.
 *
 * @param asBytes whether the name ends in {@code $}, which shows a string as an array of characters
 */
public record FieldAddress(DbRecord record, RecordField field, boolean asBytes) {
    public RecordView owner() {
        return record;
    }

    public Kind kind() {
        return asBytes ? Kind.ARRAY : field.kind(record);
    }

    public ScalarType type() {
        return asBytes ? ScalarType.BYTE : field.type(record);
    }

    public int capacity() {
        return asBytes ? field.textSize(record) : field.capacity(record);
    }

    public int textSize() {
        return field.textSize(record);
    }

    public boolean isReadOnly() {
        return field.isReadOnly(record);
    }

    public List<String> choices() {
        return record.withLock(() -> field.choices(record));
    }

    /** The field's value, which is immutable. It takes the lock itself. */
    public Object value() {
        var sample = new Sample();
        record.locked(self -> field.read(self, sample));
        return sample.value();
    }

    /** As {@link RecordField#text}. It takes the lock itself. */
    public String text() {
        return record.withLock(() -> field.text(record));
    }

    /** What a link field is connected to. It takes the lock itself. */
    public RecordLink link() {
        return record.withLock(() -> ((LinkField) field).link(record));
    }

    /** As {@link DbRecord#load}. */
    public void load(String text) {
        record.load(field, text);
    }

    /** Before the database is initialised, sets a value that a file's text could not give. */
    public void load(Sample value) {
        field.store(record, value);
    }

    /** As {@link DbRecord#put}. It takes the lock itself. */
    public void put(Sample value) {
        record.locked(self -> self.put(field, value));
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

    /** The settings of the field's IOC. */
    public Settings settings() {
        return record.engine().settings();
    }
}

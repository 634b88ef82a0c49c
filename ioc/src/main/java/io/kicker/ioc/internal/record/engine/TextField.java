package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.ScalarType;

/** A field that holds a string, which is cut to the bytes that Base has room for. */
public class TextField extends RecordField {
    private final Slot<String> slot;
    private final int size;
    private String initial = "";

    TextField(Fields owner, String name, int size, FieldTrait... traits) {
        super(name, traits);
        this.size = size;
        slot = owner.slot();
    }

    public final TextField initially(String value) {
        initial = value;
        return this;
    }

    public final String get(DbRecord record) {
        String value = slot.get(record);
        return value == null ? initial : value;
    }

    public void set(DbRecord record, String value) {
        slot.set(record, EpicsStrings.clip(value, textSize(record) - 1));
    }

    @Override
    public final ScalarType type(DbRecord record) {
        return ScalarType.STRING;
    }

    @Override
    public int textSize(DbRecord record) {
        return size;
    }

    @Override
    public final String text(DbRecord record) {
        return get(record);
    }

    @Override
    public final void read(DbRecord record, Sample into) {
        into.setString(get(record));
    }

    @Override
    public final void store(DbRecord record, Sample value) {
        set(record, Conversions.toText(value, value.type().isFloating() ? precision(record) : 0));
    }

    @Override
    public void load(DbRecord record, String text) {
        if (text.length() >= textSize(record)) {
            throw new IllegalArgumentException(
                    "the text has " + text.length() + " characters, and the field holds " + (textSize(record) - 1));
        }
        slot.set(record, text);
    }
}

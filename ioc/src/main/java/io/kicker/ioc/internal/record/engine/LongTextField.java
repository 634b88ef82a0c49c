package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Sample;
import io.kicker.pvdata.ScalarType;

/** A string whose size each record chooses. It goes whole through links to arrays of characters. */
public final class LongTextField extends TextField {
    private final IntField size;
    private final IntField length;

    /** Keeps {@code length} at the bytes in use, with the terminator, once the field has been set. */
    LongTextField(Fields owner, String name, IntField size, IntField length, FieldTrait... traits) {
        super(owner, name, 0, traits);
        this.size = size;
        this.length = length;
    }

    /** Whether it has never been set, which is not the same as being empty. */
    public boolean isUnset(DbRecord record) {
        return !length.isSet(record);
    }

    @Override
    public int textSize(DbRecord record) {
        return size.getInt(record);
    }

    @Override
    public void set(DbRecord record, String value) {
        super.set(record, value);
        length.set(record, EpicsStrings.byteCount(get(record)) + 1L);
    }

    @Override
    public void load(DbRecord record, String text) {
        throw new IllegalArgumentException(
                "a long string cannot be set in a file; use a link such as {const:\"text\"}");
    }

    @Override
    boolean readsText(DbRecord record, ScalarType offered) {
        return !EpicsStrings.isCharacter(offered);
    }

    @Override
    public void adopt(DbRecord record, Sample value) {
        if (value.isArray() && EpicsStrings.isCharacter(value.type())) {
            set(record, EpicsStrings.fromBytes(value.getArray()));
        } else {
            store(record, value);
        }
    }

    @Override
    void offer(DbRecord record, Sample into, ScalarType wanted) {
        if (EpicsStrings.isCharacter(wanted)) {
            into.setArray(EpicsStrings.toBytes(get(record)));
        } else {
            into.setString(EpicsStrings.clip(get(record), EpicsStrings.SHORT));
        }
    }
}

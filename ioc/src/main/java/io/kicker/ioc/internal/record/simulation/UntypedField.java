package io.kicker.ioc.internal.record.simulation;

import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.pvdata.ScalarType;
import java.util.Objects;
import java.util.regex.Pattern;

/** A field that nobody has declared. In each record it is a number if the file gave it one, and otherwise text. */
final class UntypedField extends RecordField {
    static final int MOST_FIELDS = 2000;

    /** Leading zeros and long rows of digits would be lost in a number. */
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(?:(?:0|[1-9]\\d{0,14})(?:\\.\\d*)?|\\.\\d+)(?:[eE][+-]?\\d{1,2})?");

    private final Slot<Object> slot;
    private final Object initial;

    UntypedField(Fields owner, String name, Object initial, FieldTrait... traits) {
        super(name, traits);
        this.initial = initial;
        slot = owner.slot();
    }

    /** Adds a field to a type that has the given number already. */
    static RecordField declare(Fields owner, String name, int present) {
        if (present >= MOST_FIELDS) {
            throw new IllegalArgumentException("a simulated type has at most " + MOST_FIELDS + " fields");
        }
        return owner.add(new UntypedField(owner, name, ""));
    }

    private Object get(DbRecord record) {
        return Objects.requireNonNullElse(slot.get(record), initial);
    }

    private boolean isText(DbRecord record) {
        return get(record) instanceof String;
    }

    @Override
    public ScalarType type(DbRecord record) {
        return isText(record) ? ScalarType.STRING : ScalarType.DOUBLE;
    }

    @Override
    public int textSize(DbRecord record) {
        return isText(record) ? LinkSpec.LONGEST + 1 : 0;
    }

    @Override
    public void read(DbRecord record, Sample into) {
        into.setValue(get(record));
    }

    @Override
    public void store(DbRecord record, Sample value) {
        if (isText(record)) {
            slot.set(record, EpicsStrings.clip(Conversions.toText(value, precision(record)), LinkSpec.LONGEST));
        } else {
            slot.set(record, Conversions.toDouble(value));
        }
    }

    @Override
    public void load(DbRecord record, String text) {
        if (EpicsStrings.byteCount(text) > LinkSpec.LONGEST) {
            throw new IllegalArgumentException("the field holds at most " + LinkSpec.LONGEST + " characters");
        }
        slot.set(record, DECIMAL.matcher(text).matches() ? Double.valueOf(text) : text);
    }
}

package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.util.List;

/** A field that holds one of a list of choices. A number that is written to it is not checked against the list. */
public final class ChoiceField extends IntField {
    /** Stands for no choice at all, where a menu is optional. */
    public static final int NONE = 0xffff;

    private final Choices choices;
    private final boolean menu;

    ChoiceField(Fields owner, String name, Choices choices, boolean menu, FieldTrait... traits) {
        super(owner, name, ScalarType.USHORT, traits);
        this.choices = choices;
        this.menu = menu;
    }

    /** The value of a field whose menu is {@link Menus#SEVERITY}. */
    public Severity severity(DbRecord record) {
        return Severity.of(getInt(record));
    }

    @Override
    public Kind kind(DbRecord record) {
        return choices.apply(record) ? Kind.ENUM : Kind.SCALAR;
    }

    @Override
    public List<String> choices(DbRecord record) {
        return choices.labels(record);
    }

    @Override
    public Range range() {
        return menu ? Range.ZERO : super.range();
    }

    @Override
    public String text(DbRecord record) {
        return choices.apply(record) ? label(record, getInt(record)) : super.text(record);
    }

    public String label(DbRecord record, int index) {
        return choices.label(record, index);
    }

    @Override
    public void store(DbRecord record, Sample value) {
        if (value.type() == ScalarType.STRING && choices.apply(record)) {
            set(record, choices.indexOf(record, Conversions.toText(value, 0)));
        } else {
            adopt(record, value);
        }
    }

    @Override
    public void load(DbRecord record, String text) {
        if (!menu) {
            super.load(record, text);
            return;
        }
        List<String> labels = choices.labels(record);
        long index = labels.indexOf(text);
        if (index < 0 && Literals.isInteger(text)) {
            index = Literals.integer(text);
        }
        // Base lets the number after the last choice through, so databases that have it are in use.
        if (index < 0 || (index > labels.size() && index != NONE)) {
            throw new IllegalArgumentException('"' + text + "\" is not one of " + labels);
        }
        set(record, index);
    }
}

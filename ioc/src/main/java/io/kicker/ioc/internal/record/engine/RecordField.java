package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The description of a field, which all records of a type share. A record holds only the value, and the methods that
 * take a record need its lock.
 */
public abstract class RecordField {
    private final String name;
    private final int traits;

    @Nullable
    Step afterLoad;

    @Nullable
    Step beforePut;

    @Nullable
    Step afterPut;

    @Nullable
    BiConsumer<DbRecord, Presentation> presenter;

    protected RecordField(String name, FieldTrait... traits) {
        this.name = name;
        int bits = name.equals("VAL") ? FieldTrait.OPERATOR.bit() : 0;
        for (FieldTrait trait : traits) {
            bits |= trait.bit();
        }
        this.traits = bits;
    }

    public final String name() {
        return name;
    }

    public final boolean is(FieldTrait trait) {
        return (traits & trait.bit()) != 0;
    }

    /** Whether puts are refused. */
    public boolean isReadOnly(DbRecord record) {
        return is(FieldTrait.READ_ONLY);
    }

    /** Sets a check of what a file gave. It refuses by throwing {@link IllegalArgumentException}. */
    public final void afterLoad(Step check) {
        afterLoad = check;
    }

    /** Adds something to do before a put from a client or a link. It refuses by throwing a channel exception. */
    public final void beforePut(Step step) {
        beforePut = beforePut == null ? step : beforePut.andThen(step);
    }

    /** Adds something to do once a put from a client or a link has been stored. */
    public final void afterPut(Step step) {
        afterPut = afterPut == null ? step : afterPut.andThen(step);
    }

    /** Adds to the metadata that the record's type gives all its fields. */
    public final void present(BiConsumer<DbRecord, Presentation> more) {
        presenter = presenter == null ? more : presenter.andThen(more);
    }

    /** The type of the value, or of its elements. */
    public abstract ScalarType type(DbRecord record);

    public Kind kind(DbRecord record) {
        return Kind.SCALAR;
    }

    /** The most elements that the field holds. */
    public int capacity(DbRecord record) {
        return 1;
    }

    /** The bytes that a text field has room for, with its terminator; 0 for any other field. */
    public int textSize(DbRecord record) {
        return 0;
    }

    /** The labels of an enumeration. */
    public List<String> choices(DbRecord record) {
        return List.of();
    }

    /** The widest range that a screen should offer. */
    public Range range() {
        return Range.ZERO;
    }

    /** Fills in the value, in the field's own type. */
    public abstract void read(DbRecord record, Sample into);

    /** Converts and stores a value, and does nothing else; {@link DbRecord#put} does the rest. */
    public abstract void store(DbRecord record, Sample value);

    /**
     * Sets the value from its text in a database file.
     *
     * @throws IllegalArgumentException with the cause, if the text does not suit
     */
    public abstract void load(DbRecord record, String text);

    /** The value as text, of any length: an enumeration's label, or a number with the record's precision. */
    public String text(DbRecord record) {
        var sample = new Sample();
        read(record, sample);
        return Conversions.toText(sample, sample.type().isFloating() ? precision(record) : Metadata.NO_PRECISION);
    }

    /** The digits with which this field turns numbers into text. */
    protected final int precision(DbRecord record) {
        return record.present(this).precision();
    }

    /** Whether a link whose target has the given type is to be read as text for this field. */
    boolean readsText(DbRecord record, ScalarType offered) {
        return type(record) == ScalarType.STRING;
    }

    /** Stores what the record's own input link or device gave. The sample may be changed. */
    public void adopt(DbRecord record, Sample value) {
        store(record, value);
    }

    /** Fills in the value as it is written to a link whose target has the given type. */
    void offer(DbRecord record, Sample into, ScalarType wanted) {
        read(record, into);
    }

    @Override
    public final String toString() {
        return name;
    }
}

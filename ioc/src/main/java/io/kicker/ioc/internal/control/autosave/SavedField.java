package io.kicker.ioc.internal.control.autosave;

import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.internal.Conversions;
import io.kicker.ioc.internal.control.autosave.format.SavedValue;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.ExpressionField;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.FieldWriter;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.ioc.internal.record.engine.LongTextField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field whose value is saved, and the ways of that value into a file and back.
 *
 * @param asText whether its name ends in {@code $}, which has an array of characters saved as text
 */
record SavedField(DbRecord record, RecordField field, boolean asText) {
    static @Nullable SavedField find(RecordDirectory directory, String name) {
        boolean asText = name.endsWith("$") && name.contains(".");
        FieldAddress address = directory.address(asText ? name.substring(0, name.length() - 1) : name);
        return address == null ? null : new SavedField(address.record(), address.field(), asText);
    }

    FieldAddress address() {
        return new FieldAddress(record, field, false);
    }

    /** Whether it can be set before the record is initialised. Until then, arrays and long strings have no size. */
    boolean takesPass0() {
        return !isArray() && !(field instanceof LongTextField);
    }

    /** Whether it can be set once the record is initialised. */
    boolean takesPass1() {
        return !isLink() && !field.isReadOnly(record);
    }

    boolean isLink() {
        return field instanceof LinkField;
    }

    boolean isArray() {
        return field.kind(record) == Kind.ARRAY;
    }

    /** The present value, which is immutable and cheap to compare. */
    Object read() {
        var sample = new Sample();
        LockSet held = record.lock();
        try {
            field.read(record, sample);
        } finally {
            held.release();
        }
        return sample.value();
    }

    /** The present value, or the drive limit to which the next processing will cut it. */
    Object withinDriveLimits() {
        return withinDriveLimits(read());
    }

    boolean exceedsDriveLimits(SavedValue saved) {
        Object value = isArray() ? "" : decode(saved).value();
        return !withinDriveLimits(value).equals(value);
    }

    private Object withinDriveLimits(Object value) {
        if (field == record.type().value()
                && value instanceof Number number
                && sibling("DRVL") instanceof Number low
                && sibling("DRVH") instanceof Number high
                && low.doubleValue() < high.doubleValue()) {
            return number.doubleValue() > high.doubleValue()
                    ? high
                    : number.doubleValue() < low.doubleValue() ? low : value;
        }
        return value;
    }

    private @Nullable Object sibling(String name) {
        RecordField other = record.type().field(name);
        return other == null ? null : new SavedField(record, other, false).read();
    }

    /** Encodes what {@link #read} gave. */
    SavedValue encode(Object value) {
        ScalarType type = field.type(record);
        if (value instanceof Array array) {
            return asText && EpicsStrings.isCharacter(type)
                    ? SavedValue.ofText(EpicsStrings.fromBytes(array))
                    : SavedValue.ofArray(array.length(), i -> encode(array, i, type));
        } else if (value instanceof Number number) {
            return SavedValue.ofText(
                    type.isFloating()
                            ? SavedNumbers.format(number.doubleValue(), type)
                            : SavedNumbers.format(type.wrap(number.longValue()), type));
        }
        return SavedValue.ofText(value.toString());
    }

    private static String encode(Array array, int index, ScalarType type) {
        if (type == ScalarType.STRING) {
            return array.getString(index);
        }
        return type.isFloating()
                ? SavedNumbers.format(array.getDouble(index), type)
                : SavedNumbers.format(array.getLong(index), type);
    }

    /** @throws IllegalArgumentException if the value does not suit the field */
    private Sample decode(SavedValue saved) {
        ScalarType type = field.type(record);
        if (field == record.type().common().dtyp) {
            throw new IllegalArgumentException("the numbers of device types change from one start to the next");
        } else if (isArray()) {
            boolean isText = asText && EpicsStrings.isCharacter(type) && !saved.isArray();
            return new Sample()
                    .setArray(
                            isText
                                    ? Conversions.convert(EpicsStrings.toBytes(saved.text()), type, 0)
                                    : decode(saved.elements(field.capacity(record) + 1), type));
        }
        List<String> elements = saved.elements(2);
        if (elements.size() != 1) {
            throw new IllegalArgumentException("it is an array, and the field is none");
        }
        String text = elements.get(0);
        if (type == ScalarType.STRING) {
            return new Sample().setString(text);
        } else if (type.isFloating()) {
            return new Sample().setDouble(SavedNumbers.real(text, type));
        }
        return new Sample().setInteger(type, integerOrChoice(text, type));
    }

    /** A number comes first, since labels may be numbers too. */
    private long integerOrChoice(String text, ScalarType type) {
        try {
            return SavedNumbers.integer(text, type);
        } catch (IllegalArgumentException notNumber) {
            int index = field.choices(record).indexOf(text);
            if (index < 0) {
                throw notNumber;
            }
            return index;
        }
    }

    private static Array decode(List<String> elements, ScalarType type) {
        if (type == ScalarType.STRING) {
            return Array.of(type, elements);
        } else if (type == ScalarType.FLOAT) {
            var floats = new float[elements.size()];
            for (int i = 0; i < floats.length; i++) {
                floats[i] = (float) SavedNumbers.real(elements.get(i), type);
            }
            return Array.wrap(type, floats);
        } else if (type == ScalarType.DOUBLE) {
            return Array.ofDoubles(elements.stream()
                    .mapToDouble(text -> SavedNumbers.real(text, type))
                    .toArray());
        }
        long[] integers = elements.stream()
                .mapToLong(text -> SavedNumbers.integer(text, type))
                .toArray();
        return Conversions.convert(Array.wrap(ScalarType.LONG, integers), type, 0);
    }

    /** Whether the field has the value. */
    boolean holds(SavedValue saved) {
        return encode(decode(saved).value()).equals(encode(read()));
    }

    /** Whether the field's type has room for all the digits of a value that it takes. */
    boolean keepsDigits(SavedValue saved) {
        ScalarType type = field.type(record);
        return !type.isFloating()
                || saved.elements(field.capacity(record)).stream().allMatch(text -> SavedNumbers.fits(text, type));
    }

    /** The value to start with. As in the autosave module, an empty CALC is 0. */
    SavedValue atStart(SavedValue saved) {
        boolean isCalc = field instanceof ExpressionField
                || (record.type().name().equals("swait") && field.name().equals("CALC"));
        return isCalc && saved.written().isEmpty() ? SavedValue.ofText("0") : saved;
    }

    /** Whether the value is longer than the field. */
    boolean cuts(SavedValue saved) {
        ScalarType type = field.type(record);
        int capacity = field.capacity(record);
        if (type != ScalarType.STRING) {
            return isArray() && decode(saved).getArray().length() > capacity;
        }
        int size = isArray() ? EpicsStrings.SHORT + 1 : field.textSize(record);
        List<String> texts = saved.elements(capacity + 1);
        return texts.size() > capacity || texts.stream().anyMatch(text -> EpicsStrings.byteCount(text) >= size);
    }

    /** Pass 0: sets the field as a database file does. A value that it refuses leaves it as it was. */
    void load(SavedValue saved) {
        Sample value = decode(saved);
        if (field instanceof RealField real) {
            // A database file cannot give the smallest numbers.
            record.load(field, "0");
            real.set(record, value.getDouble());
            return;
        }
        String before = encode(read()).text();
        try {
            record.load(field, encode(value.value()).text());
        } catch (IllegalArgumentException refused) {
            if (!encode(read()).text().equals(before)) {
                record.load(field, before);
            }
            throw refused;
        }
    }

    /** Pass 1: sets the field without processing the record. */
    void store(SavedValue saved) {
        // A put to some fields does more than store, such as clearing a histogram.
        if (field == record.type().value() || !holds(saved)) {
            Sample value = decode(saved);
            record.locked(self -> self.put(field, value));
        }
    }

    /** Writes as a client does, which may process the record. */
    @SuppressWarnings("FutureReturnValueIgnored") // a put that awaits nothing has finished, or has thrown
    void put(SavedValue saved) {
        if (takesPass1() || !holds(saved)) {
            new FieldWriter(record, field).put(decode(saved), Request.DEFAULT);
        }
    }
}

package io.kicker.ioc.internal.control.autosave;

import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.control.autosave.format.SavedValue;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.FieldWriter;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LongTextField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A field whose value is saved, and the ways of that value into a file and back.
 *
 * @param asText whether its name ends in {@code $}, which has an array of characters saved as text
 */
record SavedField(FieldAddress address, boolean asText) {
    private static final Set<String> ZERO_IF_EMPTY = Set.of("calc.CALC", "calcout.CALC", "calcout.OCAL", "swait.CALC");

    private RecordType recordType() {
        return address.owner().type();
    }

    private boolean isValue() {
        return address.field() == recordType().value();
    }

    @Override
    public String toString() {
        return address.owner() + "." + address.field();
    }

    /** Whether it can be set before the record is initialised. Until then, arrays and long strings have no size. */
    boolean takesPass0() {
        return !isArray() && !(address.field() instanceof LongTextField);
    }

    /** Whether it can be set once the record is initialised. */
    boolean takesPass1() {
        return !isLink() && !address.isReadOnly();
    }

    boolean isLink() {
        return address.field() instanceof LinkField;
    }

    boolean isArray() {
        return address.kind() == Kind.ARRAY;
    }

    /** The present value, or the drive limit to which the next processing will cut it. */
    Object withinDriveLimits() {
        return withinDriveLimits(address.value());
    }

    boolean exceedsDriveLimits(SavedValue saved) {
        Object value = isArray() ? "" : decode(saved).value();
        return !withinDriveLimits(value).equals(value);
    }

    private Object withinDriveLimits(Object value) {
        if (isValue()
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
        RecordField other = recordType().field(name);
        return other == null ? null : address.owner().address(other).value();
    }

    /** Encodes what {@link FieldAddress#value} gave. */
    SavedValue encode(Object value) {
        ScalarType type = address.type();
        if (value instanceof Array array) {
            return asText && EpicsStrings.isCharacter(type)
                    ? SavedValue.ofText(EpicsStrings.fromBytes(array))
                    : SavedValue.ofArray(array.length(), i -> encode(array, i, type), address.settings());
        } else if (value instanceof Number number) {
            return SavedValue.ofText(
                    type.isFloating()
                            ? SavedNumbers.format(number.doubleValue(), type)
                            : Conversions.format(type.wrap(number.longValue()), type));
        }
        return SavedValue.ofText(value.toString());
    }

    private static String encode(Array array, int index, ScalarType type) {
        if (type == ScalarType.STRING) {
            return array.getString(index);
        }
        return type.isFloating()
                ? SavedNumbers.format(array.getDouble(index), type)
                : Conversions.format(array.getLong(index), type);
    }

    /** @throws IllegalArgumentException if the value does not suit the field */
    private Sample decode(SavedValue saved) {
        ScalarType type = address.type();
        if (address.field() == recordType().common().dtyp) {
            throw new IllegalArgumentException("the numbers of device types change from one start to the next");
        } else if (isArray()) {
            boolean isText = asText && EpicsStrings.isCharacter(type) && !saved.isArray();
            return new Sample()
                    .setArray(
                            isText
                                    ? Conversions.convert(EpicsStrings.toBytes(saved.text()), type, 0)
                                    : decode(saved.elements(address.capacity() + 1), type));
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
            int index = address.choices().indexOf(text);
            if (index < 0) {
                throw notNumber;
            }
            return index;
        }
    }

    private static Array decode(List<String> elements, ScalarType type) {
        if (type == ScalarType.STRING) {
            return Array.of(type, elements);
        } else if (type.isFloating()) {
            return Array.of(
                    type,
                    elements.stream().map(text -> SavedNumbers.real(text, type)).toList());
        }
        long[] integers = elements.stream()
                .mapToLong(text -> SavedNumbers.integer(text, type))
                .toArray();
        return Conversions.convert(Array.wrap(ScalarType.LONG, integers), type, 0);
    }

    /** Whether the field has the value. */
    boolean holds(SavedValue saved) {
        return encode(decode(saved).value()).equals(encode(address.value()));
    }

    /** Whether the field's type has room for all the digits of a value that it takes. */
    boolean keepsDigits(SavedValue saved) {
        ScalarType type = address.type();
        return !type.isFloating()
                || saved.elements(address.capacity()).stream().allMatch(text -> SavedNumbers.fits(text, type));
    }

    /** The value to start with. As in the autosave module, an empty CALC is 0. */
    SavedValue atStart(SavedValue saved) {
        boolean isCalc = ZERO_IF_EMPTY.contains(recordType() + "." + address.field());
        return isCalc && saved.written().isEmpty() ? SavedValue.ofText("0") : saved;
    }

    /** Whether the value is longer than the field. */
    boolean cuts(SavedValue saved) {
        ScalarType type = address.type();
        int capacity = address.capacity();
        if (type != ScalarType.STRING) {
            return isArray() && decode(saved).getArray().length() > capacity;
        }
        int size = isArray() ? EpicsStrings.SHORT + 1 : address.textSize();
        List<String> texts = saved.elements(capacity + 1);
        return texts.size() > capacity || texts.stream().anyMatch(text -> EpicsStrings.byteCount(text) >= size);
    }

    /** Pass 0: sets the field as a database file does. A value that it refuses leaves it as it was. */
    void load(SavedValue saved) {
        Sample value = decode(saved);
        if (address.field() instanceof RealField) {
            // A database file cannot give the smallest numbers.
            address.load("0");
            address.load(value);
            return;
        }
        String before = encode(address.value()).text();
        try {
            address.load(encode(value.value()).text());
        } catch (IllegalArgumentException refused) {
            if (!encode(address.value()).text().equals(before)) {
                address.load(before);
            }
            throw refused;
        }
    }

    /** Pass 1: sets the field without processing the record. */
    void store(SavedValue saved) {
        // A put to some fields does more than store, such as clearing a histogram.
        if (isValue() || !holds(saved)) {
            address.put(decode(saved));
        }
    }

    /** Writes as a client does, which may process the record. */
    @SuppressWarnings("FutureReturnValueIgnored") // a put that awaits nothing has finished, or has thrown
    void put(SavedValue saved) {
        if (takesPass1() || !holds(saved)) {
            new FieldWriter(address).put(decode(saved), Request.DEFAULT);
        }
    }
}

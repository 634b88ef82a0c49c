package io.kicker.drivers.stream.internal.binding;

import io.kicker.channel.Sample;
import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.ValueType;
import io.kicker.ioc.device.DeviceField;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Converts between the values of formats and those of fields. */
final class FieldValues {
    private FieldValues() {}

    static List<FormatValue> whole(long value) {
        return List.of(new FormatValue.Whole(value));
    }

    static Sample integer(ScalarType type, long value) {
        return new Sample().setInteger(type, type.wrap(value));
    }

    static double toDouble(ValueType type, FormatValue value) {
        return type == ValueType.ULONG
                ? integer(ScalarType.ULONG, value.asLong()).getDouble()
                : value.asDouble();
    }

    /** A real number for a format of any numeric type. An unsigned one reaches 2^64. */
    static FormatValue fromDouble(ValueType type, double value) {
        if (type == ValueType.DOUBLE) {
            return new FormatValue.Real(value);
        }
        boolean topBit = type == ValueType.ULONG && value >= 0x1p63;
        return new FormatValue.Whole(topBit ? (long) (value - 0x1p63) | Long.MIN_VALUE : (long) value);
    }

    /** Whether the format takes the field's whole array as one string. */
    static boolean isCharacters(DeviceField field, ValueType type) {
        return type == ValueType.STRING
                && field.isArray()
                && field.type().isInteger()
                && field.type().width() == 1;
    }

    static int capacity(DeviceField field, ValueType type) {
        return field.isArray() && !isCharacters(field, type) ? field.capacity() : 1;
    }

    static List<FormatValue> read(DeviceField field, ValueType type) {
        if (field.isArray()) {
            return readArray(field, type);
        } else if (type == ValueType.STRING) {
            return List.of(Bytes.encode(field.getString()));
        } else if (type == ValueType.DOUBLE || field.type().isFloating()) {
            return List.of(fromDouble(type, field.getDouble()));
        }
        return whole(field.getLong());
    }

    private static List<FormatValue> readArray(DeviceField field, ValueType type) {
        var sample = new Sample();
        field.read(sample);
        Array array = sample.getArray();
        if (isCharacters(field, type)) {
            var text = new StringBuilder();
            for (int i = 0; i < array.length() && array.getLong(i) != 0; i++) {
                text.append((char) (array.getLong(i) & 0xff));
            }
            return List.of(new Bytes(text.toString()));
        }
        return IntStream.range(0, array.length())
                .mapToObj(i -> switch (type) {
                    case STRING -> Bytes.encode(array.getString(i));
                    case DOUBLE -> (FormatValue) new FormatValue.Real(array.getDouble(i));
                    case LONG, ULONG, ENUM -> new FormatValue.Whole(array.getLong(i));
                })
                .toList();
    }

    /** What a field is to be given. An integer keeps the bits that fit, and a text the start that fits. */
    static Sample toSample(DeviceField field, ValueType type, List<FormatValue> values) {
        if (isCharacters(field, type)) {
            byte[] text = values.get(0).asBytes().toArray();
            int length = Math.min(text.length, field.capacity() - 1);
            // As in StreamDevice, NORD counts the closing NUL.
            byte[] ended = Arrays.copyOf(text, length + 1);
            ended[length] = 0;
            return new Sample().setArray(Array.wrap(field.type(), ended));
        } else if (!field.isArray()) {
            return scalar(field.type(), type, values.get(0));
        }
        ScalarType element = typeFor(field.type(), type);
        if (element == ScalarType.DOUBLE) {
            double[] numbers =
                    values.stream().mapToDouble(FormatValue::asDouble).toArray();
            return new Sample().setArray(Array.wrap(element, numbers));
        }
        List<Object> items = values.stream()
                .map(value -> scalar(element, type, value).value())
                .toList();
        return new Sample().setArray(Array.of(element, items));
    }

    private static Sample scalar(ScalarType target, ValueType type, FormatValue value) {
        return switch (type) {
            case STRING -> new Sample().setString(text(value));
            case DOUBLE -> new Sample().setDouble(value.asDouble());
            case LONG, ULONG, ENUM -> integer(typeFor(target, type), value.asLong());
        };
    }

    private static ScalarType typeFor(ScalarType target, ValueType type) {
        return switch (type) {
            case STRING -> ScalarType.STRING;
            case DOUBLE -> ScalarType.DOUBLE;
            case LONG, ENUM -> target.isInteger() ? target : ScalarType.LONG;
            case ULONG -> target.isInteger() ? target : ScalarType.ULONG;
        };
    }

    /** A record's text ends at its first NUL. */
    static String text(FormatValue value) {
        String bytes = value.asBytes().latin1();
        int end = bytes.indexOf(0);
        return new Bytes(end < 0 ? bytes : bytes.substring(0, end)).decode();
    }
}

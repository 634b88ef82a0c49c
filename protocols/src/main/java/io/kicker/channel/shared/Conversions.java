package io.kicker.channel.shared;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * The lenient conversions that EPICS Base's database applies to gets, puts and links: numbers narrow as a C cast does
 * on x86-64, and text may go on after its number. What cannot be converted is a {@link ChannelException}.
 *
 * <p>Where a scalar is wanted, an array stands for its first element. A precision is a record's PREC, or
 * {@link Metadata#NO_PRECISION} for six digits. Conversions between numbers allocate nothing.
 */
public final class Conversions {
    private Conversions() {}

    public static double toDouble(Sample from) {
        if (from.isArray()) {
            return toDouble(filled(from), 0);
        }
        return isText(from) ? parseDouble(from.getString()) : from.getDouble();
    }

    public static float toFloat(Sample from) {
        if (from.isArray()) {
            return toFloat(filled(from), 0);
        }
        return isText(from) ? NumberParser.toFloat(from.getString()) : toFloat(from.getDouble());
    }

    /** The value in the range of an integer or boolean type. A {@code ULONG} is given by its bits. */
    public static long toInteger(Sample from, ScalarType type) {
        if (from.isArray()) {
            return toInteger(filled(from), 0, type);
        } else if (isText(from)) {
            return parseInteger(from.getString(), type);
        }
        return from.type().isFloating() ? toInteger(from.getDouble(), type) : type.wrap(from.getLong());
    }

    /** The value as text, of any length. */
    public static String toText(Sample from, int precision) {
        if (from.isArray()) {
            return toText(filled(from), 0, precision);
        } else if (isText(from)) {
            return from.getString();
        }
        return from.type().isFloating()
                ? NumberFormatter.format(from.getDouble(), from.type(), precision)
                : format(from.getLong(), from.type());
    }

    /** An enum's index. Text must be one of the choices, or the number of one; a number is not checked. */
    public static int toIndex(Sample from, List<String> choices) {
        if (from.type() == ScalarType.STRING && !from.isStructure()) {
            return toIndex(toText(from, 0), choices);
        }
        return (int) toInteger(from, ScalarType.USHORT);
    }

    /** The value as an array of at most {@code capacity} elements; a scalar gives one. It is shared if it suits. */
    public static Array toArray(Sample from, ScalarType element, int capacity, int precision) {
        Array array = from.isArray() ? from.getArray() : single(from);
        return convert(array.slice(0, Math.min(capacity, array.length())), element, precision);
    }

    /** Turns the sample's value into a scalar of the given type, leaving its alarm and time. */
    public static Sample toScalar(Sample sample, ScalarType type, int precision) {
        return switch (type) {
            case DOUBLE -> sample.setDouble(toDouble(sample));
            case FLOAT -> sample.setFloat(toFloat(sample));
            case STRING -> sample.setString(toText(sample, precision));
            default -> sample.setInteger(type, toInteger(sample, type));
        };
    }

    /** Every element converted; the same array if it has that type. */
    public static Array convert(Array from, ScalarType element, int precision) {
        if (from.elementType() == element) {
            return from;
        }
        int length = from.length();
        return Array.wrap(
                element,
                switch (element) {
                    case DOUBLE -> {
                        var doubles = new double[length];
                        Arrays.setAll(doubles, i -> toDouble(from, i));
                        yield doubles;
                    }
                    case FLOAT -> {
                        var floats = new float[length];
                        for (int i = 0; i < length; i++) {
                            floats[i] = toFloat(from, i);
                        }
                        yield floats;
                    }
                    case STRING -> {
                        var strings = new String[length];
                        Arrays.setAll(strings, i -> toText(from, i, precision));
                        yield strings;
                    }
                    default -> integers(element, length, i -> toInteger(from, i, element));
                });
    }

    public static double toDouble(Array from, int index) {
        return from.elementType() == ScalarType.STRING ? parseDouble(from.getString(index)) : from.getDouble(index);
    }

    public static float toFloat(Array from, int index) {
        return from.elementType() == ScalarType.STRING
                ? NumberParser.toFloat(from.getString(index))
                : toFloat(from.getDouble(index));
    }

    public static long toInteger(Array from, int index, ScalarType type) {
        var element = (ScalarType) from.elementType();
        if (element == ScalarType.STRING) {
            return parseInteger(from.getString(index), type);
        }
        return element.isFloating() ? toInteger(from.getDouble(index), type) : type.wrap(from.getLong(index));
    }

    public static String toText(Array from, int index, int precision) {
        var element = (ScalarType) from.elementType();
        if (element == ScalarType.STRING) {
            return from.getString(index);
        }
        return element.isFloating()
                ? NumberFormatter.format(from.getDouble(index), element, precision)
                : format(from.getLong(index), element);
    }

    /** Drops the fraction and keeps the low bits. Beyond the register that C would use, only its sign bit is set. */
    public static long toInteger(double value, ScalarType type) {
        return switch (type) {
            case BOOLEAN -> value == 0 ? 0 : 1;
            case ULONG -> value >= 0x1p63 ? toLong(value - 0x1p63) ^ Long.MIN_VALUE : toLong(value);
            case LONG, UINT -> type.wrap(toLong(value));
            default -> type.wrap(Math.abs(value) < 0x1p31 ? (int) value : Integer.MIN_VALUE);
        };
    }

    /** Narrows a number so that it neither becomes infinite nor vanishes. */
    public static float toFloat(double value) {
        if (value == 0 || !Double.isFinite(value)) {
            return (float) value;
        }
        return (float) Math.copySign(Math.max(Float.MIN_NORMAL, Math.min(Float.MAX_VALUE, Math.abs(value))), value);
    }

    /** The number that the text starts with: decimal, hexadecimal, {@code inf} or {@code nan}. Empty text is 0. */
    public static double parseDouble(String text) {
        return NumberParser.toDouble(text);
    }

    /** The integer that the text starts with, written as in C, which must fit the type. Empty text is 0. */
    public static long parseInteger(String text, ScalarType type) {
        return NumberParser.toInteger(text, type);
    }

    public static String format(double value, int precision) {
        return NumberFormatter.format(value, ScalarType.DOUBLE, precision);
    }

    /** The position of a choice, given as its label or as its number. */
    public static int toIndex(String text, List<String> choices) {
        int index = choices.indexOf(text);
        if (index < 0 && text.strip().matches("\\+?(0[xX]\\p{XDigit}{1,4}|0[0-7]{0,6}|[1-9]\\d{0,4})")) {
            index = Integer.decode(text.strip());
        }
        if (index < 0 || index >= choices.size()) {
            throw new ChannelException(NumberParser.quoted(text) + " is not one of " + choices);
        }
        return index;
    }

    /** The label of a choice, or its number if there is none. */
    public static String label(int index, List<String> choices) {
        return index >= 0 && index < choices.size() ? choices.get(index) : Integer.toString(index);
    }

    public static String format(long value, ScalarType type) {
        return type == ScalarType.ULONG ? Long.toUnsignedString(value) : Long.toString(value);
    }

    private static long toLong(double value) {
        return Math.abs(value) < 0x1p63 ? (long) value : Long.MIN_VALUE;
    }

    private static boolean isText(Sample scalar) {
        if (scalar.isStructure()) {
            throw new ChannelException("a structure cannot stand for a plain value");
        }
        return scalar.type() == ScalarType.STRING;
    }

    private static Array filled(Sample from) {
        if (from.getArray().length() == 0) {
            throw new ChannelException("an empty array cannot stand for a scalar");
        }
        return from.getArray();
    }

    private static Array single(Sample scalar) {
        return isText(scalar)
                ? Array.wrap(ScalarType.STRING, new String[] {scalar.getString()})
                : Array.of(scalar.type(), List.of(scalar.value()));
    }

    private static Object integers(ScalarType type, int length, IntToLongFunction element) {
        switch (type) {
            case BOOLEAN -> {
                var flags = new boolean[length];
                for (int i = 0; i < length; i++) {
                    flags[i] = element.applyAsLong(i) != 0;
                }
                return flags;
            }
            case BYTE, UBYTE -> {
                var bytes = new byte[length];
                for (int i = 0; i < length; i++) {
                    bytes[i] = (byte) element.applyAsLong(i);
                }
                return bytes;
            }
            case SHORT, USHORT -> {
                var shorts = new short[length];
                for (int i = 0; i < length; i++) {
                    shorts[i] = (short) element.applyAsLong(i);
                }
                return shorts;
            }
            case INT, UINT -> {
                var ints = new int[length];
                Arrays.setAll(ints, i -> (int) element.applyAsLong(i));
                return ints;
            }
            default -> {
                var longs = new long[length];
                Arrays.setAll(longs, element);
                return longs;
            }
        }
    }
}

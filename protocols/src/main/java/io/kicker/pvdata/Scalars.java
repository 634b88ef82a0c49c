package io.kicker.pvdata;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checked conversion between scalars. */
final class Scalars {
    private static final int LONGEST_NUMBER = 1000;
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
    private static final Pattern HEX = Pattern.compile("[+-]?0x\\p{XDigit}+");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d+)?");

    private Scalars() {}

    static Object convert(ScalarType type, @Nullable Object value) {
        if (value instanceof Any any) {
            return convert(type, any.value());
        }
        if (value instanceof Union union) {
            return convert(type, union.value());
        }
        if (!(value instanceof Number || value instanceof Boolean || value instanceof CharSequence)) {
            throw new IllegalArgumentException(Text.brief(value) + " is not a " + type);
        }
        if (type == ScalarType.STRING) {
            return value.toString();
        }
        Number number = toNumber(type, value);
        if ((number instanceof BigInteger || number instanceof BigDecimal) && Double.isInfinite(number.doubleValue())) {
            throw outOfRange(type, value);
        }
        return switch (type) {
            case BOOLEAN -> number.doubleValue() != 0;
            case DOUBLE -> number instanceof Double ? number : (Object) number.doubleValue();
            case FLOAT -> toFloat(number);
            default -> toInteger(type, number);
        };
    }

    private static Number toNumber(ScalarType type, Object value) {
        if (value instanceof Number number) {
            return number;
        }
        return value instanceof Boolean flag ? (flag ? 1 : 0) : parse(type, value.toString());
    }

    private static Float toFloat(Number number) {
        if (Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue())) {
            throw outOfRange(ScalarType.FLOAT, number);
        }
        return number.floatValue();
    }

    private static Object toInteger(ScalarType type, Number number) {
        if (number instanceof Integer || number instanceof Long || number instanceof Short || number instanceof Byte) {
            long value = number.longValue();
            if (type.wrap(value) != value || (value < 0 && type.isUnsigned())) {
                throw outOfRange(type, number);
            }
            return type.box(value);
        }
        if (!(Math.abs(number.doubleValue()) <= 0x1p64)) {
            throw outOfRange(type, number);
        }
        BigInteger whole = whole(number);
        if (whole.bitLength() < Long.SIZE) {
            return toInteger(type, whole.longValue());
        }
        if (type == ScalarType.ULONG && whole.signum() > 0 && whole.bitLength() == Long.SIZE) {
            return whole;
        }
        throw outOfRange(type, number);
    }

    private static BigInteger whole(Number number) {
        if (number instanceof BigInteger integer) {
            return integer;
        }
        if (Math.abs(number.doubleValue()) < 1) {
            return BigInteger.ZERO;
        }
        return (number instanceof BigDecimal exact ? exact : new BigDecimal(number.doubleValue())).toBigInteger();
    }

    private static Number parse(ScalarType type, String original) {
        String text = original.strip().toLowerCase(Locale.ROOT);
        if (text.length() <= LONGEST_NUMBER) {
            if (!type.isFloating() && INTEGER.matcher(text).matches()) {
                return new BigInteger(text);
            }
            if (HEX.matcher(text).matches()) {
                return new BigInteger(text.replace("0x", ""), 16);
            }
            if (DECIMAL.matcher(text).matches()) {
                double value = Double.parseDouble(text);
                if (Double.isInfinite(value)) {
                    throw outOfRange(type, original);
                }
                // A double would lose the last digits of a 64-bit integer.
                return type.isInteger() && Math.abs(value) >= 0x1p53 ? new BigDecimal(text) : (Number) value;
            }
        }
        return switch (text) {
            case "true" -> (Number) 1;
            case "false" -> (Number) 0;
            case "nan" -> (Number) Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> (Number) Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> (Number) Double.NEGATIVE_INFINITY;
            default -> throw new IllegalArgumentException(Text.brief(original) + " is not a number");
        };
    }

    private static IllegalArgumentException outOfRange(ScalarType type, Object value) {
        return new IllegalArgumentException(Text.brief(value) + " is out of range for " + type);
    }
}

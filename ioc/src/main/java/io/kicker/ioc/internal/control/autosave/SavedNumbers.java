package io.kicker.ioc.internal.control.autosave;

import io.kicker.pvdata.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Numbers in save files. Unlike the conversions of a put, these lose no bit, and refuse text that only begins with a
 * number. Empty text is 0.
 */
final class SavedNumbers {
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?+(?:\\d{1,400}+\\.?+\\d{0,400}+|\\.\\d{1,400}+)(?:e[+-]?+\\d{1,3}+)?+");
    private static final Pattern HEXADECIMAL = Pattern.compile("0x\\p{XDigit}{1,16}+");

    private SavedNumbers() {}

    static String format(double value, ScalarType type) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        }
        String text = type == ScalarType.FLOAT ? Float.toString((float) value) : Double.toString(value);
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text.replace('E', 'e');
    }

    static double real(String written, ScalarType type) {
        String text = normalise(written);
        if (DECIMAL.matcher(text).matches()) {
            return type == ScalarType.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
        }
        return switch (text) {
            case "nan", "-nan" -> Double.NaN;
            case "inf", "+inf", "infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> throw new IllegalArgumentException("it is not a number");
        };
    }

    /** Whether a floating type has room for all the digits of a text that {@link #real} takes. */
    static boolean fits(String written, ScalarType type) {
        String text = normalise(written);
        double value = real(text, type);
        if (format(value, type).equals(text) || !DECIMAL.matcher(text).matches()) {
            return true;
        }
        BigDecimal exact = new BigDecimal(text).stripTrailingZeros();
        return Double.isFinite(value)
                && new BigDecimal(value)
                                .round(new MathContext(exact.precision()))
                                .compareTo(exact)
                        == 0;
    }

    /** Takes the signed and the unsigned range alike, since the autosave module sees values as Channel Access does. */
    static long integer(String written, ScalarType type) {
        String text = normalise(written);
        BigInteger value;
        if (HEXADECIMAL.matcher(text).matches()) {
            value = new BigInteger(text.substring(2), 16);
        } else if (DECIMAL.matcher(text).matches()
                && new BigDecimal(text).stripTrailingZeros().scale() <= 0) {
            value = new BigDecimal(text).toBigInteger();
        } else {
            throw new IllegalArgumentException("it is not an integer");
        }
        if (value.bitLength() + (value.signum() < 0 ? 1 : 0) > Byte.SIZE * type.width()) {
            throw new IllegalArgumentException("it does not fit the type " + type);
        }
        return type.wrap(value.longValue());
    }

    private static String normalise(String text) {
        return text.isBlank() ? "0" : text.strip().toLowerCase(Locale.ROOT);
    }
}

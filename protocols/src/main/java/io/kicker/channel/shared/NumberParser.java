package io.kicker.channel.shared;

import io.kicker.channel.ChannelException;
import io.kicker.pvdata.ScalarType;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the number at the start of a text and ignores the rest, so that "12 volts" is 12. */
final class NumberParser {
    private static final int LONGEST_NUMBER = 1000;
    private static final int LONGEST_QUOTE = 60;
    private static final Pattern ANY_BASE = Pattern.compile("\\s*+([+-]?)(?:0[xX](\\p{XDigit}++)|(0[0-7]*+)|(\\d++))");
    private static final Pattern REAL = Pattern.compile("""
            \\s*+ (?<sign>[+-]?)
            (?: 0x (?<hex>\\p{XDigit}++ \\.? \\p{XDigit}*+ | \\. \\p{XDigit}++) (?<power>p [+-]? \\d++)?
              | (?<decimal>\\d++ \\.? \\d*+ | \\. \\d++) (?<exponent>e [+-]? \\d++)?
              | (?<infinity>inf)
              | nan )
            """, Pattern.CASE_INSENSITIVE | Pattern.COMMENTS);

    private NumberParser() {}

    static double toDouble(String text) {
        if (text.isEmpty()) {
            return 0;
        }
        Matcher number = leading(REAL, text);
        String sign = number.group("sign");
        String hex = number.group("hex");
        String digits = hex == null ? number.group("decimal") : hex;
        if (digits == null) {
            return number.group("infinity") == null ? Double.NaN : Double.parseDouble(sign + "Infinity");
        }
        // Java insists on the binary exponent of a hexadecimal number.
        double value = Double.parseDouble(number.group() + (hex != null && number.group("power") == null ? "p0" : ""));
        boolean zero = digits.chars().allMatch(digit -> digit == '0' || digit == '.');
        if (Double.isInfinite(value) || (!zero && Math.abs(value) < Double.MIN_NORMAL)) {
            throw outOfRange(text, ScalarType.DOUBLE);
        }
        return value;
    }

    static float toFloat(String text) {
        double value = toDouble(text);
        if (Double.isFinite(value) && value != 0 && (Float.isInfinite((float) value) || (float) value == 0)) {
            throw outOfRange(text, ScalarType.FLOAT);
        }
        return (float) value;
    }

    static long toInteger(String text, ScalarType type) {
        if (text.isEmpty()) {
            return 0;
        } else if (type == ScalarType.BOOLEAN) {
            return switch (text) {
                case "true" -> 1;
                case "false" -> 0;
                default -> toDouble(text) == 0 ? 0 : 1;
            };
        } else if (type == ScalarType.UINT && isReal(text)) {
            // Channel Access shows these fields as doubles, so clients write "1.0e3" to them.
            double value = toDouble(text);
            if (!(value >= 0 && value <= 0xffff_ffffL)) {
                throw outOfRange(text, type);
            }
            return (long) value;
        }
        BigInteger value = inAnyBase(text);
        // An unsigned type takes a negative number as its complement.
        if (value.bitLength() > type.width() * Byte.SIZE - (type.isUnsigned() ? 0 : 1)) {
            throw outOfRange(text, type);
        }
        return type.wrap(value.longValue());
    }

    static String quoted(String text) {
        return '"' + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + '"';
    }

    private static boolean isReal(String text) {
        Matcher number = leading(REAL, text);
        String decimal = number.group("decimal");
        return decimal != null && (decimal.contains(".") || number.group("exponent") != null);
    }

    private static BigInteger inAnyBase(String text) {
        Matcher number = leading(ANY_BASE, text);
        String sign = number.group(1);
        if (number.group(2) != null) {
            return new BigInteger(sign + number.group(2), 16);
        }
        return number.group(3) != null
                ? new BigInteger(sign + number.group(3), 8)
                : new BigInteger(sign + number.group(4));
    }

    private static Matcher leading(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.lookingAt()) {
            throw new ChannelException(quoted(text) + " is not a number");
        } else if (matcher.end() > LONGEST_NUMBER) {
            throw new ChannelException("a number may have at most " + LONGEST_NUMBER + " characters");
        }
        return matcher;
    }

    private static ChannelException outOfRange(String text, ScalarType type) {
        return new ChannelException(quoted(text) + " is out of range for " + type);
    }
}

package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.ChannelException;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.ScalarType;
import java.util.regex.Pattern;

/** Numbers as database files write them, which is as C does: {@code 0x1f} is hexadecimal and {@code 017} octal. */
final class Literals {
    private static final Pattern INTEGER = Pattern.compile("\\s*+[+-]?(?:0[xX]\\p{XDigit}++|0[0-7]*+|[1-9]\\d*+)\\s*+");
    private static final Pattern REAL = Pattern.compile(
            "\\s*+[+-]?(?:(?:\\d++\\.?\\d*+|\\.\\d++)(?:e[+-]?\\d++)?"
                    + "|0x\\p{XDigit}++(?:\\.\\p{XDigit}*+)?(?:p[+-]?\\d++)?|inf(?:inity)?|nan)\\s*+",
            Pattern.CASE_INSENSITIVE);

    private static final int EXACT_DIGITS = 15;

    private Literals() {}

    static boolean isReal(String text) {
        return REAL.matcher(text).matches();
    }

    /** Whether {@link #integer} takes the text. Empty text is 0. */
    static boolean isInteger(String text) {
        return text.isEmpty() || INTEGER.matcher(text).matches();
    }

    static double real(String text) {
        double plain = plainDecimal(text);
        if (!Double.isNaN(plain)) {
            return plain;
        }
        if (!text.isEmpty() && !isReal(text)) {
            throw new IllegalArgumentException('"' + text + "\" is not a number");
        }
        try {
            return Conversions.parseDouble(text);
        } catch (ChannelException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** An integer of up to 64 bits, signed or not. */
    static long integer(String text) {
        if (text.isEmpty()) {
            return 0;
        }
        double plain = plainDecimal(text);
        boolean mayBeOctal = text.length() > 1 && (text.startsWith("0") || text.startsWith("-0"));
        if (!Double.isNaN(plain) && !mayBeOctal && text.indexOf('.') < 0) {
            return (long) plain;
        }
        if (!isInteger(text)) {
            throw new IllegalArgumentException('"' + text + "\" is not an integer");
        }
        try {
            return Conversions.parseInteger(text, ScalarType.ULONG);
        } catch (ChannelException e) {
            throw new IllegalArgumentException(text + " does not fit in 64 bits", e);
        }
    }

    /**
     * The value of a short number such as -12.5, or else NaN. Nearly all in a database are such, and the patterns would
     * take a quarter of its loading time. Digits and scale are exact as doubles, so the quotient is rightly rounded.
     */
    private static double plainDecimal(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        int end = text.length();
        if (end == start || end - start > EXACT_DIGITS) {
            return Double.NaN;
        }
        long digits = 0;
        long scale = 0;
        for (int i = start; i < end; i++) {
            char next = text.charAt(i);
            if (next >= '0' && next <= '9') {
                digits = 10 * digits + (next - '0');
                scale *= 10;
            } else if (next == '.' && scale == 0 && end - start > 1) {
                scale = 1;
            } else {
                return Double.NaN;
            }
        }
        double magnitude = (double) digits / (double) Math.max(1, scale);
        return start == 0 ? magnitude : -magnitude;
    }
}

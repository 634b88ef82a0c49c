package io.kicker.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * One directive of C's {@code printf}, for a number. Java's formatter rounds and pads differently.
 *
 * @param flags some of {@code -+#0} and the space; others are ignored
 * @param width 0 if none is given
 * @param precision negative if none is given
 * @param letter one of {@code diouxX} for an integer, or of {@code eEfFgG} for a floating-point number
 */
public record PrintfDirective(String flags, int width, int precision, char letter) {
    public String printInteger(long value, boolean signed) {
        int radix = letter == 'o' ? 8 : Character.toLowerCase(letter) == 'x' ? 16 : 10;
        String digits =
                value == 0 && precision == 0 ? "" : Long.toUnsignedString(signed ? Math.abs(value) : value, radix);
        digits = "0".repeat(Math.max(0, precision - digits.length())) + digits;
        if (has('#') && radix == 8 && !digits.startsWith("0")) {
            digits = "0" + digits;
        }
        String prefix = has('#') && radix == 16 && value != 0 ? "0x" : "";
        return finish(signed ? sign(value < 0) : prefix, digits, precision < 0);
    }

    public String printReal(double value) {
        String sign = sign(Double.doubleToRawLongBits(value) < 0);
        if (!Double.isFinite(value)) {
            return finish(sign, Double.isNaN(value) ? "nan" : "inf", false);
        }
        var size = new BigDecimal(Math.abs(value));
        int count = precision < 0 ? 6 : precision;
        String digits = switch (Character.toLowerCase(letter)) {
            case 'f' -> fixed(size, count, false);
            case 'e' -> scientific(size, count, false);
            default -> general(size, Math.max(1, count));
        };
        return finish(sign, digits, true);
    }

    private boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    private String sign(boolean negative) {
        return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
    }

    /** Fills the number to the width, and gives it the case of the letter. */
    private String finish(String prefix, String digits, boolean zerosAllowed) {
        int room = Math.max(0, width - prefix.length() - digits.length());
        String text;
        if (has('-')) {
            text = prefix + digits + " ".repeat(room);
        } else if (zerosAllowed && has('0')) {
            text = prefix + "0".repeat(room) + digits;
        } else {
            text = " ".repeat(room) + prefix + digits;
        }
        return Character.isUpperCase(letter) ? text.toUpperCase(Locale.ROOT) : text;
    }

    private String general(BigDecimal size, int significant) {
        int exponent = exponent(size, significant);
        return exponent < -4 || exponent >= significant
                ? scientific(size, significant - 1, !has('#'))
                : fixed(size, significant - 1 - exponent, !has('#'));
    }

    private static int exponent(BigDecimal size, int significant) {
        BigDecimal rounded = size.round(new MathContext(significant, RoundingMode.HALF_EVEN));
        return rounded.precision() - rounded.scale() - 1;
    }

    private String scientific(BigDecimal size, int decimals, boolean trim) {
        int exponent = exponent(size, decimals + 1);
        return fixed(size.scaleByPowerOfTen(-exponent), decimals, trim)
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private String fixed(BigDecimal size, int decimals, boolean trim) {
        BigDecimal rounded = size.setScale(decimals, RoundingMode.HALF_EVEN);
        return (trim ? rounded.stripTrailingZeros() : rounded).toPlainString() + (decimals == 0 && has('#') ? "." : "");
    }
}

package io.kicker.channel.shared;

import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.kicker.text.PrintfDirective;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Writes floating-point numbers as a Base IOC does, since screens and scripts depend on that text. Everyday values
 * get the stated decimals, rounded half away from zero; values above ten million get at most three; and huge values,
 * or more than eight decimals, get a right-aligned exponent form.
 */
final class NumberFormatter {
    private static final int DEFAULT_DECIMALS = 6;
    private static final int MOST_FIXED_DECIMALS = 8;
    private static final double LARGEST_EVERYDAY = 1e7;

    private NumberFormatter() {}

    static String format(double value, ScalarType type, int precision) {
        boolean single = type == ScalarType.FLOAT;
        int decimals = precision == Metadata.NO_PRECISION ? DEFAULT_DECIMALS : precision & 0xffff;
        double size = Math.abs(value);
        if (decimals > MOST_FIXED_DECIMALS || (single ? size >= 1e8 : size > 1e16)) {
            int shown = Math.min(decimals, single ? 12 : 17);
            String text =
                    Double.isFinite(value) ? new PrintfDirective("", 0, shown, 'e').printReal(value) : word(value);
            return " ".repeat(Math.max(0, shown + (single ? 6 : 7) - text.length())) + text;
        } else if (Double.isNaN(value)) {
            return word(value);
        } else if (size > LARGEST_EVERYDAY) {
            return new BigDecimal(value)
                    .setScale(Math.min(decimals, 3), RoundingMode.HALF_EVEN)
                    .toPlainString();
        }
        return (value < 0 ? "-" : "") + everyday(size, single, decimals);
    }

    /** The deciding digit is found in the value's own arithmetic, so 0.15 rounds up although it is stored as less. */
    private static String everyday(double size, boolean single, int decimals) {
        long scale = (long) Math.pow(10, decimals);
        double fraction = size % 1;
        long withDecidingDigit = single ? (long) ((float) fraction * scale * 10) : (long) (fraction * scale * 10);
        return BigDecimal.valueOf(((long) size) * scale + (withDecidingDigit + 5) / 10, decimals)
                .toPlainString();
    }

    private static String word(double value) {
        if (Double.isNaN(value)) {
            return "nan";
        }
        return value < 0 ? "-inf" : "inf";
    }
}

package io.kicker.bench.internal.result;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Writes figures for people. */
public final class NumberText {
    private static final MathContext DIGITS = new MathContext(3);

    private NumberText() {}

    /** Three significant digits, with commas between thousands. */
    public static String of(double value) {
        if (!Double.isFinite(value)) {
            return "-";
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(DIGITS);
        return Math.abs(rounded.doubleValue()) >= 1000
                ? String.format(Locale.ROOT, "%,.0f", rounded)
                : rounded.stripTrailingZeros().toPlainString();
    }

    public static String whole(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** {@link Estimate#error} in per cent. */
    public static String error(Estimate estimate) {
        if (estimate.high() == null || estimate.value() == 0) {
            return "";
        }
        long percent = Math.round(100 * estimate.error());
        return percent > 999 ? "±>999%" : "±" + percent + "%";
    }
}

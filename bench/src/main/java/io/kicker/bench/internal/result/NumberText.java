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

    /** The distance to the interval's upper end, which is the farther, as a share of the value. */
    public static String error(Estimate estimate) {
        Double high = estimate.high();
        if (high == null || estimate.value() == 0) {
            return "";
        }
        long percent = Math.round(100 * (high / estimate.value() - 1));
        return percent > 999 ? "±>999%" : "±" + percent + "%";
    }
}

package io.kicker.drivers.stream.internal.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * A number that is rounded to some decimal digits.
 *
 * @param exponent the power of ten of the first digit
 */
record Significand(String digits, int exponent) {
    static Significand of(BigDecimal size, int count) {
        BigDecimal rounded = size.round(new MathContext(count, RoundingMode.HALF_EVEN));
        String digits = rounded.unscaledValue().toString();
        return new Significand(digits + "0".repeat(count - digits.length()), digits.length() - 1 - rounded.scale());
    }

    /** The digits, with the first at that power of ten. */
    BigDecimal times10To(int power) {
        return new BigDecimal(digits).scaleByPowerOfTen(power + 1 - digits.length());
    }

    static String printExponent(int exponent) {
        return (exponent < 0 ? "-" : "+") + FormatSpec.zeroFilled(Integer.toString(Math.abs(exponent)), 2);
    }
}

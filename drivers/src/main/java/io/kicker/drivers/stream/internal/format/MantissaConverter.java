package io.kicker.drivers.stream.internal.format;

import io.kicker.text.PrintfDirective;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code %m}: an integer and a power of ten, so that {@code +123-4} is 0.0123. */
record MantissaConverter(FormatSpec spec) implements Converter {
    private static final Pattern NUMBER = Pattern.compile("\\s*+([+-]?\\d++)\\s*+([+-]?\\d++)");
    private static final PrintfDirective EXPONENT = new PrintfDirective("+", 0, 2, 'd');
    private static final int DIGITS_OF_A_DOUBLE = 15;

    @Override
    public ValueType type() {
        return ValueType.DOUBLE;
    }

    @Override
    public String expected() {
        return "a mantissa and an exponent";
    }

    @Override
    public String print(FormatValue value) {
        double number = value.asDouble();
        if (!Double.isFinite(number)) {
            throw new FormatException(number + " has no mantissa and exponent");
        }
        int count = spec.precision() < 1 ? 6 : spec.precision();
        // StreamDevice scales in floating point first, which decides how a tie rounds.
        double scaled = Math.abs(number) / Math.pow(10, count - 1);
        boolean keepsDigits = count < DIGITS_OF_A_DOUBLE && scaled >= Double.MIN_NORMAL;
        BigDecimal rounded = new BigDecimal(keepsDigits ? scaled : Math.abs(number))
                .round(new MathContext(count, RoundingMode.HALF_EVEN));
        String digits = rounded.unscaledValue() + "0".repeat(count - rounded.precision());
        int powerOfFirstDigit = rounded.precision() - 1 - rounded.scale();
        int exponent = number == 0 ? 0 : powerOfFirstDigit + (keepsDigits ? 0 : 1 - count);
        return spec.justify(spec.sign(number < 0) + digits + EXPONENT.printInteger(exponent, true), ' ');
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        MatchResult found = in.take(NUMBER, in.endOf(0));
        return found == null ? null : new FormatValue.Real(Double.parseDouble(found.group(1) + "e" + found.group(2)));
    }

    @Override
    public String printReply(FormatValue value, boolean fill) {
        int count = spec.has('!') ? Math.max(1, spec.width() - "+-00".length()) : spec.precision();
        return new MantissaConverter(new FormatSpec("+", 0, count, 'm')).print(value);
    }
}

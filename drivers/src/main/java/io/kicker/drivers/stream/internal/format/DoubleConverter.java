package io.kicker.drivers.stream.internal.format;

import io.kicker.text.PrintfDirective;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code %f %e %E %g %G}: a floating-point number in digits. */
record DoubleConverter(FormatSpec spec) implements Converter {
    static final DoubleConverter PLAIN = new DoubleConverter(new FormatSpec("", 0, -1, 'f'));

    private static final Pattern DECIMAL = Pattern.compile("(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
    private static final Pattern HEXADECIMAL =
            Pattern.compile("(?i)0x(?:[\\da-f]++\\.?+[\\da-f]*+|\\.[\\da-f]++)(p[+-]?\\d++)?");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)(inf)(?:inity)?|nan(?:\\(\\w*+\\))?");
    private static final int ROUND_TRIP_DIGITS = 17;

    @Override
    public ValueType type() {
        return ValueType.DOUBLE;
    }

    @Override
    public String expected() {
        return "a number";
    }

    @Override
    public String print(FormatValue value) {
        return spec.asPrintf().printReal(value.asDouble());
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        NumberStart start = NumberStart.scan(in, spec);
        Double size = readSize(in, start.end());
        return size == null ? null : new FormatValue.Real(Math.copySign(size, start.negative() ? -1 : 1));
    }

    /** The fewest digits that give the value back, or as many as the width has room for. */
    @Override
    public String printReply(FormatValue value, boolean fill) {
        double number = value.asDouble();
        if (!Double.isFinite(number)) {
            return spec.fitReply("", printGeneral(number, 1), false);
        }
        String sign = Double.doubleToRawLongBits(number) < 0 ? "-" : "";
        double size = Math.abs(number);
        int count = 6; // With fewer, 100 would be 1e+02.
        while (count < ROUND_TRIP_DIGITS && Double.parseDouble(printGeneral(size, count)) != size) {
            count++;
        }
        while (count > 1 && spec.width() > 0 && (sign + printGeneral(size, count)).length() > spec.width()) {
            count--;
        }
        return spec.fitReply(sign, printGeneral(size, count), fill);
    }

    @Override
    public @Nullable FormatValue scanRequest(String printed) {
        return PLAIN.scan(new Input(printed));
    }

    private static @Nullable Double readSize(Input in, int end) {
        MatchResult found = in.peek() == '0' ? in.take(HEXADECIMAL, end) : null;
        if (found != null) {
            return Double.valueOf(found.group(1) == null ? found.group() + "p0" : found.group());
        }
        found = in.take(DECIMAL, end);
        if (found != null) {
            return Double.valueOf(found.group());
        }
        found = in.take(NOT_FINITE, end);
        if (found == null) {
            return null;
        }
        return found.group(1) == null ? Double.NaN : Double.POSITIVE_INFINITY;
    }

    private static String printGeneral(double number, int count) {
        return new PrintfDirective("", 0, count, 'g').printReal(number);
    }
}

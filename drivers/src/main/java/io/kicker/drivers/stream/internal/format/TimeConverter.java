package io.kicker.drivers.stream.internal.format;

import io.kicker.ioc.time.TimeFormat;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code %T(...)}: seconds since 1970 as a date and time, with English names.
 *
 * @param now gives the local zone, and the date for input that has none
 */
record TimeConverter(TimePattern pattern, Supplier<ZonedDateTime> now) implements Converter {
    /** The end of the year 9999. */
    private static final double LATEST = 253_402_300_800.0;

    @Override
    public ValueType type() {
        return ValueType.DOUBLE;
    }

    @Override
    public String expected() {
        return "a time";
    }

    @Override
    public String print(FormatValue value) {
        if (!(Math.abs(value.asDouble()) < LATEST)) {
            throw new FormatException(value.asDouble() + " is not a time");
        }
        // Rounding comes first, so that it carries into the seconds.
        int digits = pattern.fractionDigits();
        BigDecimal seconds = BigDecimal.valueOf(value.asDouble())
                .setScale(Math.min(9, digits), digits == 0 ? RoundingMode.FLOOR : RoundingMode.HALF_UP);
        int nanos = seconds.remainder(BigDecimal.ONE).movePointRight(9).intValue();
        ZonedDateTime time = Instant.ofEpochSecond(seconds.longValue(), nanos).atZone(local().getZone());
        var text = new StringBuilder();
        pattern.items().forEach(item -> text.append(print(item, time)));
        return text.toString();
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        return new TimeScanner(in, local()).scan(pattern.items());
    }

    @Override
    public FormatValue sample() {
        return new FormatValue.Real((double) now.get().toEpochSecond());
    }

    private ZonedDateTime local() {
        return pattern.zone() == null ? now.get() : now.get().withZoneSameInstant(pattern.zone());
    }

    private static String print(TimePattern.Item item, ZonedDateTime time) {
        if (item.letter() == 'f') {
            return fraction(time.getNano(), TimePattern.digitsOf(item));
        }
        return item.letter() == TimePattern.LITERAL
                ? String.valueOf(item.flag())
                : new TimeFormat.Directive(item.letter(), item.flag(), item.width()).print(time);
    }

    private static String fraction(int nanos, int digits) {
        return (FormatSpec.zeroFilled(Integer.toString(nanos), 9) + "0".repeat(digits)).substring(0, digits);
    }
}

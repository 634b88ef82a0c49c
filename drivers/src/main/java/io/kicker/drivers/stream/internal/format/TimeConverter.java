package io.kicker.drivers.stream.internal.format;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.Locale;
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
        int weekday = time.getDayOfWeek().getValue();
        return switch (item.letter()) {
            case 'a' -> name(item, "EEE", time);
            case 'A' -> name(item, "EEEE", time);
            case 'b' -> name(item, "MMM", time);
            case 'B' -> name(item, "MMMM", time);
            case 'p' -> name(item, "a", time);
            case 'P' -> name(item, "a", time).toLowerCase(Locale.ROOT);
            case 'z' -> name(item, "xx", time);
            case 'Z' -> name(item, "zzz", time);
            case 'Y' -> number(item, time.getYear(), 1);
            case 'C' -> number(item, time.getYear() / 100, 2);
            case 'y' -> number(item, time.getYear() % 100, 2);
            case 'G' -> number(item, time.get(IsoFields.WEEK_BASED_YEAR), 1);
            case 'g' -> number(item, time.get(IsoFields.WEEK_BASED_YEAR) % 100, 2);
            case 'm' -> number(item, time.getMonthValue(), 2);
            case 'V' -> number(item, time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
            case 'U' -> number(item, (time.getDayOfYear() - weekday % 7 + 6) / 7, 2);
            case 'W' -> number(item, (time.getDayOfYear() - weekday + 7) / 7, 2);
            case 'j' -> number(item, time.getDayOfYear(), 3);
            case 'd', 'e' -> number(item, time.getDayOfMonth(), 2);
            case 'u' -> number(item, weekday, 1);
            case 'w' -> number(item, weekday % 7, 1);
            case 'H', 'k' -> number(item, time.getHour(), 2);
            case 'I', 'l' -> number(item, time.get(ChronoField.CLOCK_HOUR_OF_AMPM), 2);
            case 'M' -> number(item, time.getMinute(), 2);
            case 'S' -> number(item, time.getSecond(), 2);
            case 's' -> number(item, time.toEpochSecond(), 1);
            case 'f' -> fraction(time.getNano(), TimePattern.digitsOf(item));
            default -> String.valueOf(item.flag());
        };
    }

    private static String name(TimePattern.Item item, String javaPattern, ZonedDateTime time) {
        String name = DateTimeFormatter.ofPattern(javaPattern, Locale.US).format(time);
        return item.flag() == '^' || item.flag() == '#' ? name.toUpperCase(Locale.ROOT) : name;
    }

    private static String number(TimePattern.Item item, long number, int usualWidth) {
        String digits = Long.toString(number);
        boolean spaced = item.flag() == '_' || (item.flag() != '0' && "ekl".indexOf(item.letter()) >= 0);
        int missing = item.flag() == '-' ? 0 : Math.max(item.width(), usualWidth) - digits.length();
        return (spaced ? " " : "0").repeat(Math.max(0, missing)) + digits;
    }

    private static String fraction(int nanos, int digits) {
        return (FormatSpec.zeroFilled(Integer.toString(nanos), 9) + "0".repeat(digits)).substring(0, digits);
    }
}

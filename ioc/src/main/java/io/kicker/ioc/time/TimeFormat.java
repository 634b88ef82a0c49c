package io.kicker.ioc.time;

import io.kicker.pvdata.TimeStamps;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times in the notation of C's {@code strftime}, with EPICS's {@code %03f} for fractions of a second. */
public final class TimeFormat {
    private static final Pattern DIRECTIVE = Pattern.compile("%(\\d{0,2})[EO]?(.)");

    private TimeFormat() {}

    public static String format(String pattern, long nanosSince1970, ZoneId zone) {
        if (nanosSince1970 == TimeStamps.toNanos(TimeStamps.EPICS_EPOCH)) {
            return "<undefined>";
        }
        return format(pattern, Instant.ofEpochSecond(0, nanosSince1970).atZone(zone));
    }

    /** The pattern that a directive such as {@code %T} is short for; null if the letter is not of such a one. */
    public static @Nullable String shorthand(char letter) {
        return switch (letter) {
            case 'n' -> "\n";
            case 't' -> "\t";
            case 'h' -> "%b";
            case 'c' -> "%a %b %e %T %Y";
            case 'D', 'x' -> "%m/%d/%y";
            case 'F' -> "%Y-%m-%d";
            case 'r' -> "%I:%M:%S %p";
            case 'R' -> "%H:%M";
            case 'T', 'X' -> "%H:%M:%S";
            default -> null;
        };
    }

    private static String format(String pattern, ZonedDateTime time) {
        return DIRECTIVE.matcher(pattern).replaceAll(found -> Matcher.quoteReplacement(print(found, time)));
    }

    private static String print(MatchResult found, ZonedDateTime time) {
        char letter = found.group(2).charAt(0);
        String shorthand = shorthand(letter);
        if (shorthand != null) {
            return format(shorthand, time);
        } else if (letter == 'f') {
            return fraction(time.getNano(), found.group(1));
        } else if (Directive.exists(letter)) {
            return new Directive(letter, ' ', 0).print(time);
        }
        return letter == '%' ? "%" : found.group();
    }

    private static String fraction(int nanos, String width) {
        int digits = width.isEmpty() ? 9 : Math.max(1, Math.min(9, Integer.parseInt(width)));
        long half = (long) Math.pow(10, 9 - digits) / 2;
        return String.format(Locale.ROOT, "%09d", Math.min(nanos + half, 999_999_999))
                .substring(0, digits);
    }

    /**
     * One part of a time, with English names.
     *
     * @param flag one of {@code -_0} for the padding, one of {@code ^#} for capitals, or a space
     * @param width the least number of digits, or 0 for the usual
     */
    public record Directive(char letter, char flag, int width) {
        public static boolean exists(char letter) {
            return "aAbBCdegGHIjklmMpPsSuUVwWyYzZ".indexOf(letter) >= 0;
        }

        public String print(ZonedDateTime time) {
            int weekday = time.getDayOfWeek().getValue();
            return switch (letter) {
                case 'a' -> name("EEE", time);
                case 'A' -> name("EEEE", time);
                case 'b' -> name("MMM", time);
                case 'B' -> name("MMMM", time);
                case 'p' -> name("a", time);
                case 'P' -> name("a", time).toLowerCase(Locale.ROOT);
                case 'z' -> name("xx", time);
                case 'Z' -> name("zzz", time);
                case 'Y' -> number(time.getYear(), 1);
                case 'C' -> number(time.getYear() / 100, 2);
                case 'y' -> number(time.getYear() % 100, 2);
                case 'G' -> number(time.get(IsoFields.WEEK_BASED_YEAR), 1);
                case 'g' -> number(time.get(IsoFields.WEEK_BASED_YEAR) % 100, 2);
                case 'm' -> number(time.getMonthValue(), 2);
                case 'V' -> number(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
                case 'U' -> number((time.getDayOfYear() - weekday % 7 + 6) / 7, 2);
                case 'W' -> number((time.getDayOfYear() - weekday + 7) / 7, 2);
                case 'j' -> number(time.getDayOfYear(), 3);
                case 'd', 'e' -> number(time.getDayOfMonth(), 2);
                case 'u' -> number(weekday, 1);
                case 'w' -> number(weekday % 7, 1);
                case 'H', 'k' -> number(time.getHour(), 2);
                case 'I', 'l' -> number(time.get(ChronoField.CLOCK_HOUR_OF_AMPM), 2);
                case 'M' -> number(time.getMinute(), 2);
                case 'S' -> number(time.getSecond(), 2);
                case 's' -> number(time.toEpochSecond(), 1);
                default -> throw new IllegalArgumentException("a time has no part %" + letter);
            };
        }

        private String name(String javaPattern, ZonedDateTime time) {
            String name = DateTimeFormatter.ofPattern(javaPattern, Locale.US).format(time);
            return flag == '^' || flag == '#' ? name.toUpperCase(Locale.ROOT) : name;
        }

        private String number(long number, int usualWidth) {
            String digits = Long.toString(number);
            boolean spaced = flag == '_' || (flag != '0' && "ekl".indexOf(letter) >= 0);
            int missing = flag == '-' ? 0 : Math.max(width, usualWidth) - digits.length();
            return (spaced ? " " : "0").repeat(Math.max(0, missing)) + digits;
        }
    }
}

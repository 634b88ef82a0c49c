package io.kicker.ioc.time;

import io.kicker.pvdata.TimeStamps;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times in the notation of C's {@code strftime}, with EPICS's {@code %03f} for fractions of a second. */
public final class TimeFormat {
    private static final Pattern DIRECTIVE = Pattern.compile("%(\\d{0,2})[EO]?(.)");
    private static final String AS_IN_JAVA = "aAbBCdDFhHIjmMRsSTyYzZ";

    private TimeFormat() {}

    public static String format(String pattern, long nanosSince1970, ZoneId zone) {
        if (nanosSince1970 == TimeStamps.toNanos(TimeStamps.EPICS_EPOCH)) {
            return "<undefined>";
        }
        ZonedDateTime time = Instant.ofEpochSecond(0, nanosSince1970).atZone(zone);
        return DIRECTIVE.matcher(pattern).replaceAll(found -> {
            String text = found.group(2).equals("f")
                    ? fraction(time.getNano(), found.group(1))
                    : directive(found.group(2).charAt(0), time);
            return Matcher.quoteReplacement(text == null ? found.group() : text);
        });
    }

    private static String fraction(int nanos, String width) {
        int digits = width.isEmpty() ? 9 : Math.max(1, Math.min(9, Integer.parseInt(width)));
        long half = (long) Math.pow(10, 9 - digits) / 2;
        return String.format(Locale.ROOT, "%09d", Math.min(nanos + half, 999_999_999))
                .substring(0, digits);
    }

    private static String twoDigits(int number) {
        return String.format(Locale.ROOT, "%02d", number % 100);
    }

    private static @Nullable String directive(char letter, ZonedDateTime time) {
        int weekday = time.getDayOfWeek().getValue();
        String java = switch (letter) {
            case '%' -> "%%";
            case 'n' -> "\n";
            case 't' -> "\t";
            case 'e' -> "%2te";
            case 'p' -> "%Tp";
            case 'r' -> "%tr";
            case 'u' -> "" + weekday;
            case 'w' -> "" + weekday % 7;
            case 'U' -> twoDigits((time.getDayOfYear() + 6 - weekday % 7) / 7);
            case 'W' -> twoDigits((time.getDayOfYear() + 7 - weekday) / 7);
            case 'V' -> twoDigits(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case 'G' -> "" + time.get(IsoFields.WEEK_BASED_YEAR);
            case 'g' -> twoDigits(time.get(IsoFields.WEEK_BASED_YEAR));
            case 'x' -> "%tD";
            case 'X' -> "%tT";
            case 'c' -> "%1$ta %1$tb %1$2te %1$tT %1$tY";
            default -> AS_IN_JAVA.indexOf(letter) < 0 ? null : "%t" + letter;
        };
        return java == null ? null : String.format(Locale.US, java, time);
    }
}

package io.kicker.drivers.stream.internal.format;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one time. What the input leaves out is today's, at midnight. */
final class TimeScanner {
    private static final Pattern HALF_OF_DAY = Pattern.compile("(?i)([ap])m?");
    private static final Pattern OFFSET = Pattern.compile("Z|[+-]\\d\\d(?::?\\d\\d)?");
    private static final Pattern LETTERS = Pattern.compile("[a-zA-Z]*+");
    private static final Pattern SECONDS = Pattern.compile("\\s*+(-?\\d{1,15}+)");

    private final Input in;
    private ZoneId zone;
    private int year;
    private int month;
    private int day;
    private int century = -1;
    private int dayOfYear;
    private int hour;
    private int minute;
    private int second;
    private double fraction;
    private @Nullable Boolean afternoon;
    private @Nullable Long sinceEpoch;
    private boolean failed;

    TimeScanner(Input in, ZonedDateTime now) {
        this.in = in;
        zone = now.getZone();
        year = now.getYear();
        month = now.getMonthValue();
        day = now.getDayOfMonth();
    }

    @Nullable
    FormatValue scan(List<TimePattern.Item> items) {
        try {
            for (TimePattern.Item item : items) {
                read(item);
                if (failed) {
                    return null;
                }
            }
            return new FormatValue.Real((sinceEpoch == null ? toEpochSecond() : sinceEpoch) + fraction);
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }

    private long toEpochSecond() {
        int fullYear = century < 0 ? year : 100 * century + year % 100;
        LocalDate date = dayOfYear > 0 ? LocalDate.ofYearDay(fullYear, dayOfYear) : LocalDate.of(fullYear, month, day);
        int hourOfDay = afternoon == null || hour > 12 ? hour : hour % 12 + (afternoon ? 12 : 0);
        return date.atTime(hourOfDay, minute)
                        .atZone(zone)
                        .withLaterOffsetAtOverlap()
                        .toEpochSecond()
                + second;
    }

    private void read(TimePattern.Item item) {
        switch (item.letter()) {
            case 'Y' -> year = inCentury(number(4, 0, 9999));
            case 'y' -> year = inCentury(number(2, 0, 99));
            case 'C' -> century = number(2, 0, 99);
            case 'm', 'b', 'B' -> month = month();
            case 'd', 'e' -> day = number(2, 1, 31);
            case 'j' -> dayOfYear = number(3, 1, 366);
            case 'H', 'k' -> hour = number(2, 0, 23);
            case 'I', 'l' -> hour = number(2, 1, 12);
            case 'M' -> minute = number(2, 0, 59);
            case 'S' -> second = number(2, 0, 60);
            case 'f' -> fraction = Double.parseDouble("0." + digits(item.width() == 0 ? 9 : item.width()));
            case 's' -> take(SECONDS, found -> sinceEpoch = Long.valueOf(found.group(1)));
            case 'p', 'P' ->
                take(HALF_OF_DAY, found -> afternoon = found.group(1).equalsIgnoreCase("p"));
            case 'z' -> take(OFFSET, found -> zone = ZoneOffset.of(found.group()));
            // These say nothing that the date does not.
            case 'a', 'A', 'Z' -> in.take(LETTERS, in.endOf(0));
            case 'u', 'w', 'U', 'V', 'W', 'g' -> number(2, 0, 99);
            case 'G' -> number(4, 0, 9999);
            default -> literal(item.flag());
        }
    }

    private void literal(char wanted) {
        if (Input.isSpace(wanted)) {
            in.skipSpace();
        } else {
            failed = !in.skip(wanted, in.endOf(0));
        }
    }

    private int month() {
        for (Month each : Month.values()) {
            for (int length : new int[] {each.name().length(), 3}) {
                if (in.text().regionMatches(true, in.position(), each.name(), 0, length)) {
                    in.moveTo(in.position() + length);
                    return each.getValue();
                }
            }
        }
        return number(2, 1, 12);
    }

    /** As POSIX has it, years of two digits run from 1969 to 2068. */
    private static int inCentury(int year) {
        return year >= 100 ? year : year + (year < 69 ? 2000 : 1900);
    }

    private int number(int mostDigits, int least, int most) {
        in.skipSpace();
        int number = Integer.parseInt("0" + digits(mostDigits));
        failed |= number < least || number > most;
        return number;
    }

    private String digits(int most) {
        String digits = in.takeWhile(Character::isDigit, in.endOf(most));
        failed = digits.isEmpty();
        return digits;
    }

    private void take(Pattern pattern, Consumer<MatchResult> use) {
        MatchResult found = in.take(pattern, in.endOf(0));
        failed = found == null;
        if (found != null) {
            use.accept(found);
        }
    }
}

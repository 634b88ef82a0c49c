package io.kicker.drivers.stream.internal.format;

import io.kicker.ioc.time.TimeFormat;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The argument of {@code %T}: the notation of C's {@code strftime}, with fractions of a second and a fixed zone.
 *
 * @param zone what {@code %+hhmm} has set, or null for the local zone
 */
record TimePattern(List<Item> items, @Nullable ZoneOffset zone) {
    static final char LITERAL = '\'';

    /** A directive, or else one byte that stands for itself. */
    private static final Pattern ITEM = Pattern.compile(
            "%(?<zone>[+-]\\d{4})|%(?<flag>[-_0^#]?)(?<width>\\d{0,2})(?<point>\\.(?<digits>\\d{0,2}))?[EO]?(?<letter>.?)|.",
            Pattern.DOTALL);

    /** Stands for an escaped percent sign, and is no byte. */
    private static final char PERCENT = 0x100;

    /**
     * One directive, or one byte.
     *
     * @param letter as in {@code strftime}, or {@code f} for a fraction, or {@link #LITERAL}
     * @param flag {@code strftime}'s flag for padding or case, or the byte of a literal
     * @param width the number of digits, or 0 for the usual
     */
    record Item(char letter, char flag, int width) {}

    static TimePattern parse(@Nullable List<Symbol> symbols, Direction direction) {
        var text = new StringBuilder(symbols == null ? "%F %T" : "");
        for (Symbol symbol : symbols == null ? List.<Symbol>of() : symbols) {
            text.append(
                    symbol.isEscaped('_') ? ' ' : symbol.value() == '%' && !symbol.is('%') ? PERCENT : symbol.value());
        }
        var items = new ArrayList<Item>();
        ZoneOffset zone = add(text.toString(), direction, items);
        return new TimePattern(List.copyOf(items), zone);
    }

    /** How many digits of a second it shows. */
    int fractionDigits() {
        return items.stream()
                .filter(item -> item.letter == 'f')
                .mapToInt(TimePattern::digitsOf)
                .max()
                .orElse(0);
    }

    static int digitsOf(Item fraction) {
        return fraction.width == 0 ? 6 : fraction.width;
    }

    private static @Nullable ZoneOffset add(String text, Direction direction, List<Item> items) {
        ZoneOffset zone = null;
        for (Matcher item = ITEM.matcher(text); item.find(); ) {
            if (item.group("zone") != null) {
                zone = parseZone(item.group("zone"));
            } else if (item.group("letter") == null) {
                items.add(new Item(
                        LITERAL,
                        item.group().charAt(0) == PERCENT ? '%' : item.group().charAt(0),
                        0));
            } else {
                addDirective(item, direction, items);
            }
        }
        return zone;
    }

    private static void addDirective(Matcher directive, Direction direction, List<Item> items) {
        char letter = (directive.group("letter") + " ").charAt(0);
        char flag = (directive.group("flag") + " ").charAt(0);
        int width = Integer.parseInt("0" + directive.group("width"));
        String shorthand = shorthand(letter, direction);
        if (directive.group("point") != null && letter == 'S') {
            items.add(new Item('S', flag, 0));
            if (!directive.group("digits").matches("0+")) {
                add(".%" + directive.group("digits") + "f", direction, items);
            }
        } else if (shorthand != null) {
            add(shorthand, direction, items);
        } else if (letter == 'N') {
            items.add(new Item('f', flag, width == 0 ? 9 : width));
        } else if ((letter == 'f' || TimeFormat.Directive.exists(letter)) && directive.group("point") == null) {
            items.add(new Item(letter, flag, width));
        } else {
            throw new FormatException(
                    "a time has no part " + new Bytes(directive.group().replace(PERCENT, '%')));
        }
    }

    private static @Nullable String shorthand(char letter, Direction direction) {
        if (letter == 'X' && direction == Direction.IN) {
            return "%r"; // as in StreamDevice
        }
        return letter == '%' ? String.valueOf(PERCENT) : TimeFormat.shorthand(letter);
    }

    private static ZoneOffset parseZone(String offset) {
        try {
            return ZoneOffset.of(offset);
        } catch (DateTimeException e) {
            throw new FormatException("no time zone has the offset " + offset);
        }
    }
}

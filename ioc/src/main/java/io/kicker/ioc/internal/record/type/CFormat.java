package io.kicker.ioc.internal.record.type;

import static io.kicker.pvdata.ScalarType.BYTE;
import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.FLOAT;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.LONG;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.STRING;
import static io.kicker.pvdata.ScalarType.UBYTE;
import static io.kicker.pvdata.ScalarType.UINT;
import static io.kicker.pvdata.ScalarType.ULONG;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.pvdata.ScalarType;
import io.kicker.text.PrintfDirective;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A format in the notation of C's {@code printf}. A directive that makes no sense is copied as it stands. */
public final class CFormat {
    /** Groups 1 to 5 are the parts of a valid directive, and group 6 is the last character of any other. */
    private static final Pattern DIRECTIVE = Pattern.compile(
            "%(?:([-+ #0]*+)(\\*|\\d*+)(?:\\.(\\*|\\d*+))?(hh|h|ll|l|)([diouxXeEfFgGcs%])|[-+ #.*hl\\d]*+(.|$))",
            Pattern.DOTALL);

    /** No width or precision need be more than the longest string. */
    private static final int WIDEST = 0x7fff;

    private final String format;

    /** A value that the format takes. A long string comes as an array of characters. */
    public record Argument(ScalarType type, boolean isLong) {}

    public CFormat(String format) {
        this.format = format;
    }

    /** What the format takes, in order. */
    public List<Argument> arguments() {
        List<Argument> arguments = new ArrayList<>();
        for (Matcher directive = DIRECTIVE.matcher(format); directive.find(); ) {
            for (int group = 2; group <= 3; group++) {
                if ("*".equals(directive.group(group))) {
                    arguments.add(new Argument(SHORT, false));
                }
            }
            String letter = directive.group(5);
            if (letter != null && !letter.equals("%")) {
                String size = directive.group(4);
                arguments.add(new Argument(typeOf(letter.charAt(0), size), letter.equals("s") && size.equals("l")));
            }
        }
        return arguments;
    }

    private static ScalarType typeOf(char letter, String size) {
        int width = List.of("hh", "h", "", "l", "ll").indexOf(size);
        return switch (letter) {
            case 's' -> STRING;
            case 'c' -> BYTE;
            case 'd', 'i' -> List.of(BYTE, SHORT, INT, INT, LONG).get(width);
            case 'o', 'u', 'x', 'X' -> List.of(UBYTE, USHORT, UINT, UINT, ULONG).get(width);
            default -> size.equals("h") ? FLOAT : DOUBLE;
        };
    }

    /** The text, with {@code missing} in place of each directive that lacks a value. */
    public String format(List<@Nullable Sample> values, String missing) {
        Iterator<@Nullable Sample> rest = values.iterator();
        return DIRECTIVE.matcher(format).replaceAll(directive -> {
            if (directive.group(6) != null) {
                return directive.group(6).isEmpty() ? "" : Matcher.quoteReplacement(directive.group());
            }
            String text = convert(directive, rest);
            return Matcher.quoteReplacement(text == null ? missing : text);
        });
    }

    private static @Nullable String convert(MatchResult directive, Iterator<@Nullable Sample> rest) {
        char letter = directive.group(5).charAt(0);
        Integer width = number(directive.group(2), rest);
        Integer precision = number(Objects.requireNonNullElse(directive.group(3), "-1"), rest);
        if (letter == '%') {
            return "%";
        }
        Sample value = rest.hasNext() ? rest.next() : null;
        if (width == null || precision == null || value == null) {
            return null;
        }
        String flags = directive.group(1) + (width < 0 ? "-" : "");
        return print(new PrintfDirective(flags, Math.abs(width), precision, letter), value);
    }

    private static @Nullable Integer number(String written, Iterator<@Nullable Sample> rest) {
        if (!written.equals("*")) {
            return written.length() > 5 ? WIDEST : Math.min(WIDEST, written.isEmpty() ? 0 : Integer.parseInt(written));
        }
        Sample value = rest.hasNext() ? rest.next() : null;
        return value == null ? null : (Integer) (int) value.getLong();
    }

    private static String print(PrintfDirective directive, Sample value) {
        int precision = directive.precision();
        return switch (directive.letter()) {
            case 's' ->
                pad(directive, precision < 0 ? value.getString() : EpicsStrings.clip(value.getString(), precision));
            case 'c' -> pad(directive, value.getLong() == 0 ? "" : Character.toString((int) value.getLong() & 0xff));
            case 'd', 'i', 'o', 'u', 'x', 'X' ->
                directive.printInteger(value.getLong(), !value.type().isUnsigned());
            default -> directive.printReal(value.getDouble());
        };
    }

    private static String pad(PrintfDirective directive, String text) {
        String spaces = " ".repeat(Math.max(0, directive.width() - EpicsStrings.byteCount(text)));
        return directive.flags().contains("-") ? text + spaces : spaces + text;
    }
}

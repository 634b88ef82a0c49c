package io.kicker.ioc.internal.record.synapps.expression;

import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one value from a string, by a format in the notation of C's {@code scanf}. */
final class Scanf {
    private static final Pattern DIRECTIVE =
            Pattern.compile("%(\\*?)(\\d{0,4})[hl]{0,2}([diuoxXeEfgGsc]|\\[(\\^?)(\\]?[^\\]]*)\\])");
    private static final Pattern WORD = Pattern.compile("\\S+");
    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d+");
    private static final Pattern OCTAL = Pattern.compile("[+-]?[0-7]+");
    private static final Pattern HEXADECIMAL = Pattern.compile("[+-]?(?:0[xX])?\\p{XDigit}+");
    private static final Pattern ANY_BASE = Pattern.compile("[+-]?(?:0[xX]\\p{XDigit}+|0[0-7]*|\\d+)");

    private final String input;
    private int at;

    Scanf(String input) {
        this.input = input;
    }

    /** The value of the first directive that has no asterisk. */
    CalcValue first(String format) {
        Matcher directive = DIRECTIVE.matcher(format);
        for (int next = 0; next < format.length(); ) {
            char c = format.charAt(next);
            if (directive.region(next, format.length()).lookingAt()) {
                CalcValue value = convert(directive);
                if (directive.group(1).isEmpty()) {
                    return value;
                }
                next = directive.end();
            } else if (Character.isWhitespace(c)) {
                skipSpace();
                next++;
            } else {
                require(at < input.length() && input.charAt(at++) == c);
                next += format.startsWith("%%", next) ? 2 : 1;
            }
        }
        throw new ArithmeticException("the format reads no value");
    }

    private CalcValue convert(Matcher directive) {
        char letter = directive.group(3).charAt(0);
        int usual = letter == 'c' ? 1 : input.length();
        int width = directive.group(2).isEmpty() ? usual : Integer.parseInt(directive.group(2));
        return switch (letter) {
            case 'c' -> characters(width, "", true);
            case '[' ->
                characters(width, directive.group(5), !directive.group(4).isEmpty());
            case 's' -> CalcValue.of(token(WORD, width));
            case 'd', 'u' -> integer(token(WHOLE, width), 10);
            case 'o' -> integer(token(OCTAL, width), 8);
            case 'x', 'X' -> integer(token(HEXADECIMAL, width), 16);
            case 'i' -> {
                String digits = token(ANY_BASE, width);
                yield integer(digits, digits.matches("(?i).*x.*") ? 16 : digits.matches("[+-]?0.*") ? 8 : 10);
            }
            default -> CalcValue.of(Double.parseDouble(token(CalcValue.DECIMAL, width)));
        };
    }

    private static CalcValue integer(String digits, int radix) {
        return CalcValue.of(new BigInteger(digits.toLowerCase(Locale.ROOT).replace("0x", ""), radix).doubleValue());
    }

    private String token(Pattern shape, int width) {
        skipSpace();
        Matcher token = shape.matcher(input).region(at, Math.min(input.length(), at + width));
        require(token.lookingAt());
        at = token.end();
        return token.group();
    }

    private CalcValue characters(int width, String set, boolean outside) {
        int from = at;
        while (at < input.length() && at - from < width && contains(set, input.charAt(at)) != outside) {
            at++;
        }
        require(at > from);
        return CalcValue.of(input.substring(from, at));
    }

    private static boolean contains(String set, char c) {
        for (int i = 0; i < set.length(); i++) {
            boolean range = set.charAt(i) == '-' && i > 0 && i < set.length() - 1;
            if (range ? c >= set.charAt(i - 1) && c <= set.charAt(i + 1) : c == set.charAt(i)) {
                return true;
            }
        }
        return false;
    }

    private void skipSpace() {
        while (at < input.length() && Character.isWhitespace(input.charAt(at))) {
            at++;
        }
    }

    private static void require(boolean matches) {
        if (!matches) {
            throw new ArithmeticException("the string does not match the format");
        }
    }
}

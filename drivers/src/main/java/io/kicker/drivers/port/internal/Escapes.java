package io.kicker.drivers.port.internal;

import java.nio.charset.StandardCharsets;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads bytes from text with C's escapes. Unlike the strings of a database, they may hold zeros and need not be UTF-8. */
public final class Escapes {
    private static final String LETTERS = "abfnrtv\\\"";
    private static final String MEANINGS = "\007\b\f\n\r\t\013\\\"";
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:x(\\p{XDigit}{1,2})|([0-7]{1,3})|(.))", Pattern.DOTALL);

    private Escapes() {}

    /** The text's bytes in UTF-8, with each escape as one byte. */
    public static byte[] parse(String text) {
        return parse(text.getBytes(StandardCharsets.UTF_8));
    }

    /** The same for text that is in bytes already, and ends at a zero if it has one. */
    public static byte[] parse(byte[] text) {
        return ESCAPE.matcher(new String(text, StandardCharsets.ISO_8859_1).split("\0", 2)[0])
                .replaceAll(escape -> Matcher.quoteReplacement(Character.toString(meaning(escape) & 0xff)))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static int meaning(MatchResult escape) {
        if (escape.group(1) != null) {
            return Integer.parseInt(escape.group(1), 16);
        } else if (escape.group(2) != null) {
            return Integer.parseInt(escape.group(2), 8);
        }
        int known = LETTERS.indexOf(escape.group(3));
        return known < 0 ? escape.group(3).charAt(0) : MEANINGS.charAt(known);
    }
}

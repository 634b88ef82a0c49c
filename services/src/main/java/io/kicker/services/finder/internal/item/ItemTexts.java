package io.kicker.services.finder.internal.item;

import io.kicker.text.Printable;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for the directory's text, which are the same whatever database holds it. */
public final class ItemTexts {
    public static final int MAX_NAME = 500;

    /** As UTF-8 this is up to 2,400 bytes, near the longest key that PostgreSQL can index. */
    public static final int MAX_VALUE = 800;

    private static final int MAX_QUOTED = 120;

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,4})?");

    private ItemTexts() {}

    /** The number that a value is, if it is one. */
    public static @Nullable BigDecimal number(String value) {
        return NUMBER.matcher(value.strip()).matches() ? new BigDecimal(value.strip()) : null;
    }

    /** Refuses text that is empty, too long, or that some database would alter. */
    public static void check(String what, String text, int maxLength) {
        if (text.isEmpty()) {
            throw FinderException.invalid(what + " is empty");
        } else if (text.length() > maxLength) {
            throw FinderException.invalid(what + " has " + text.length() + " characters; the limit is " + maxLength);
        } else if (!isStorable(text, maxLength)) {
            throw FinderException.invalid(what + " holds a NUL or half of a surrogate pair: " + quote(text));
        }
    }

    public static boolean isStorable(String text, int maxLength) {
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if (c == 0 || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
                return false;
            }
            i += Character.charCount(c);
        }
        return !text.isEmpty() && text.length() <= maxLength;
    }

    /** Removes case, one character for one, so that {@code ?} means the same before and after. */
    public static String fold(String text) {
        char[] folded = text.toCharArray();
        for (int i = 0; i < folded.length; i++) {
            folded[i] = Character.toLowerCase(Character.toUpperCase(folded[i]));
        }
        return new String(folded);
    }

    /** Compares as the UTF-8 bytes would, which is the databases' order and ChannelFinder's. */
    public static int compare(String a, String b) {
        // Only surrogates sort differently in UTF-16, and the JDK counts those of Latin-1 text without reading it.
        if (a.codePointCount(0, a.length()) == a.length() && b.codePointCount(0, b.length()) == b.length()) {
            return a.compareTo(b);
        }
        int shared = Math.min(a.length(), b.length());
        for (int i = 0; i < shared; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }

    /** Users' text for a message: short, and on one line. */
    public static String quote(String text) {
        return "'" + Printable.of(text, MAX_QUOTED) + "'";
    }
}

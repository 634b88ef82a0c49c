package io.kicker.services.finder.internal.query;

import java.util.ArrayList;
import java.util.List;

/** In a query, a backslash makes the character after it plain. One at the very end stands for itself. */
final class QueryEscapes {
    private QueryEscapes() {}

    static boolean isAt(String text, int index) {
        return text.charAt(index) == '\\' && index + 1 < text.length();
    }

    /** Where the first of some characters is that has no backslash before it, or -1. */
    static int indexOfAny(String text, String characters, int from) {
        for (int i = from; i < text.length(); i += isAt(text, i) ? 2 : 1) {
            if (characters.indexOf(text.charAt(i)) >= 0) {
                return i;
            }
        }
        return -1;
    }

    /** Cuts text at each of some characters that has no backslash before it. */
    static List<String> split(String text, String characters) {
        var parts = new ArrayList<String>();
        int start = 0;
        for (int end; (end = indexOfAny(text, characters, start)) >= 0; start = end + 1) {
            parts.add(text.substring(start, end));
        }
        parts.add(text.substring(start));
        return parts;
    }

    static boolean endsWith(String text, char last) {
        return text.endsWith(String.valueOf(last)) && !isEscaped(text, text.length() - 1);
    }

    /** Takes the blanks off both ends, but for one that is escaped. */
    static String strip(String text) {
        int end = text.stripTrailing().length();
        return text.substring(0, end < text.length() && isEscaped(text, end) ? end + 1 : end)
                .stripLeading();
    }

    static String remove(String text) {
        return text.replaceAll("(?s)\\\\(.)", "$1");
    }

    private static boolean isEscaped(String text, int index) {
        int first = index;
        while (first > 0 && text.charAt(first - 1) == '\\') {
            first--;
        }
        return (index - first) % 2 == 1;
    }
}

package io.kicker.text;

/** Matches whole texts against patterns in which {@code *} stands for any characters and {@code ?} for one. */
public final class Glob {
    private Glob() {}

    /** A backslash is an ordinary character, as in iocsh. */
    public static boolean matches(String pattern, String text) {
        return matches(pattern, text, false);
    }

    /** A backslash makes the character after it plain. One at the very end stands for itself. */
    public static boolean matchesWithEscapes(String pattern, String text) {
        return matches(pattern, text, true);
    }

    /** Only the last star is ever retried, so the cost is at most the product of the two lengths. */
    private static boolean matches(String pattern, String text, boolean escapes) {
        int next = 0;
        int afterStar = -1;
        int retryAt = 0;
        for (int at = 0; at < text.length(); ) {
            int symbol = next < pattern.length() ? pattern.charAt(next) : -1;
            int literal = escapes && symbol == '\\' && next + 1 < pattern.length() ? next + 1 : next;
            if (symbol == '*') {
                afterStar = ++next;
                retryAt = at;
                if (next == pattern.length()) {
                    return true;
                }
            } else if (symbol == '?') {
                next++;
                at += Character.charCount(text.codePointAt(at));
            } else if (symbol >= 0 && pattern.charAt(literal) == text.charAt(at)) {
                next = literal + 1;
                at++;
            } else if (afterStar >= 0) {
                retryAt += Character.charCount(text.codePointAt(retryAt));
                at = retryAt;
                next = afterStar;
            } else {
                return false;
            }
        }
        return pattern.substring(next).replace("*", "").isEmpty();
    }
}

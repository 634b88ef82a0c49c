package io.kicker.text;

import org.jspecify.annotations.Nullable;

/** Makes text from outside safe for one line of a log or terminal. */
public final class Printable {
    private static final int LONGEST = 300;

    private Printable() {}

    /** Escapes control characters, and cuts what is very long. */
    public static String of(@Nullable Object value) {
        return of(value, LONGEST);
    }

    public static String of(@Nullable Object value, int longest) {
        String text = String.valueOf(value);
        var out = new StringBuilder();
        for (int i = 0; i < Math.min(text.length(), longest); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c)) {
                out.append(String.format("\\x%02x", (int) c));
            } else {
                out.append(c);
            }
        }
        return text.length() > longest ? out + "..." : out.toString();
    }

    /** Escapes control characters, and cuts nothing. */
    public static String whole(String text) {
        return of(text, text.length());
    }

    public static String quote(String text) {
        return '"' + of(text) + '"';
    }
}

package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.text.ByteStrings;
import java.nio.charset.StandardCharsets;

/** The C escapes that quoted values may hold. */
public final class CEscapes {
    private static final String LETTERS = "abfnrtv0";
    private static final String MEANINGS = "\007\b\f\n\r\t\013\0";

    private CEscapes() {}

    /** Replaces each escape by what it stands for. As in C, {@code \xHH} is one byte, and the text ends at a zero. */
    public static String resolve(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int length = 0;
        for (int at = 0; at < bytes.length; ) {
            int c = bytes[at++];
            if (c == '\\' && at < bytes.length) {
                c = bytes[at++];
                if (c == 'x' && hexDigit(bytes, at) >= 0) {
                    c = hexDigit(bytes, at++);
                    c = hexDigit(bytes, at) < 0 ? c : 16 * c + hexDigit(bytes, at++);
                } else if (LETTERS.indexOf(c) >= 0) {
                    c = MEANINGS.charAt(LETTERS.indexOf(c));
                }
            }
            if (c == 0) {
                break;
            }
            bytes[length++] = (byte) c;
        }
        return ByteStrings.decode(bytes, 0, length);
    }

    /** Writes quotes, backslashes and control characters as escapes, so that a value is safe to show on a terminal. */
    public static String escape(String text) {
        var escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (MEANINGS.indexOf(c) >= 0) {
                escaped.append('\\').append(LETTERS.charAt(MEANINGS.indexOf(c)));
            } else if (Character.isISOControl(c)) {
                escaped.append("\\x%02x".formatted((int) c));
            } else {
                escaped.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return escaped.toString();
    }

    static int hexDigit(byte[] bytes, int at) {
        return at < bytes.length && bytes[at] > 0 ? Character.digit(bytes[at], 16) : -1;
    }
}

package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Strings as EPICS measures them: in bytes of UTF-8, with a terminating zero. */
public final class EpicsStrings {
    /** The most bytes in an ordinary string, without its terminator. */
    public static final int SHORT = 39;

    private EpicsStrings() {}

    /** As many whole characters as fit in a number of bytes. */
    public static String clip(String text, int bytes) {
        if (text.length() <= bytes / 3) {
            return text;
        }
        int used = 0;
        for (int i = 0; i < text.length(); i++) {
            used += width(text.charAt(i));
            if (used > bytes) {
                return text.substring(0, i);
            }
        }
        return text;
    }

    public static int byteCount(String text) {
        int used = 0;
        for (int i = 0; i < text.length(); i++) {
            used += width(text.charAt(i));
        }
        return used;
    }

    private static int width(char c) {
        if (Character.isSurrogate(c)) {
            return Character.isHighSurrogate(c) ? 4 : 0;
        }
        return c < 0x80 ? 1 : c < 0x800 ? 2 : 3;
    }

    public static boolean isCharacter(ScalarType type) {
        return type == ScalarType.BYTE || type == ScalarType.UBYTE;
    }

    /** The text's bytes and a terminator. */
    public static Array toBytes(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return Array.wrap(ScalarType.BYTE, Arrays.copyOf(bytes, bytes.length + 1));
    }

    /** The text up to the first zero, or to the end. */
    public static String fromBytes(Array characters) {
        var bytes = new byte[characters.length()];
        int length = 0;
        while (length < bytes.length) {
            bytes[length] = (byte) Conversions.toInteger(characters, length, ScalarType.BYTE);
            if (bytes[length] == 0) {
                break;
            }
            length++;
        }
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }
}

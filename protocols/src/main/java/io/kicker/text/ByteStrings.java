package io.kicker.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.HexFormat;

/** EPICS strings are bytes in no stated encoding, in messages as in databases. Older IOCs use Latin-1 for units. */
public final class ByteStrings {
    private static final String ESCAPED = "\007\b\f\n\r\t\013\\\"";
    private static final String LETTERS = "abfnrtv\\\"";

    private ByteStrings() {}

    /** Takes bytes as UTF-8 if they are valid as such, and otherwise as Latin-1, so that none is lost. */
    public static String decode(byte[] bytes, int from, int length) {
        String text = new String(bytes, from, length, UTF_8);
        boolean utf8 =
                text.indexOf('\uFFFD') < 0 || ByteBufUtil.isText(Unpooled.wrappedBuffer(bytes), from, length, UTF_8);
        return utf8 ? text : new String(bytes, from, length, ISO_8859_1);
    }

    /** Printable ASCII as it is, and C's escapes for all other bytes, for backslashes and for double quotes. */
    public static String escape(byte[] bytes) {
        var text = new StringBuilder();
        for (byte b : bytes) {
            int known = ESCAPED.indexOf(b);
            if (known >= 0) {
                text.append('\\').append(LETTERS.charAt(known));
            } else if (b >= ' ' && b <= '~') {
                text.append((char) b);
            } else {
                text.append("\\x").append(HexFormat.of().toHexDigits(b));
            }
        }
        return text.toString();
    }
}

package io.kicker.ca.shared;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.text.ByteStrings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;

/** Text in fields of a fixed size, ended by a NUL. */
public final class CaStrings {
    private CaStrings() {}

    /** Fills {@code size} bytes with UTF-8 and at least one NUL. Longer text is cut between characters. */
    public static void write(ByteBuf out, String text, int size) {
        if (ByteBufUtil.utf8Bytes(text) < size) {
            out.writeZero(size - ByteBufUtil.reserveAndWriteUtf8(out, text, size));
            return;
        }
        // No character is shorter than a byte, so those beyond the size cannot matter.
        byte[] bytes = text.substring(0, Math.min(text.length(), size + 1)).getBytes(UTF_8);
        int length = size - 1;
        while (length > 0 && (bytes[length] & 0xc0) == 0x80) {
            length--;
        }
        out.writeBytes(bytes, 0, length).writeZero(size - length);
    }

    /** Reads up to the first NUL. What is not UTF-8 is taken as Latin-1, which older IOCs use for units. */
    public static String read(ByteBuf in, int index, int size) {
        int end = size == 0 ? -1 : in.indexOf(index, index + size, (byte) 0);
        int length = end < 0 ? size : end - index;
        String text = in.toString(index, length, UTF_8);
        return text.indexOf('\ufffd') < 0
                ? text
                : ByteStrings.decode(ByteBufUtil.getBytes(in, index, length), 0, length);
    }
}

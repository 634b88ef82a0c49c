package io.kicker.drivers.modbus.internal.frame;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;

/** Registers and bits as they lie in a PDU. */
final class Words {
    private Words() {}

    /** The bytes that some words take. */
    static int size(int count, boolean bits) {
        return bits ? (count + 7) / 8 : 2 * count;
    }

    /** Writes the count of bytes, and then the words. */
    static void put(ByteBuffer out, int[] words, boolean bits) {
        out.put((byte) size(words.length, bits));
        int packed = 0;
        for (int i = 0; i < words.length; i++) {
            packed |= (words[i] == 0 ? 0 : 1) << (i % 8);
            if (!bits) {
                out.putShort((short) words[i]);
            } else if (i % 8 == 7 || i == words.length - 1) {
                out.put((byte) packed);
                packed = 0;
            }
        }
    }

    static int[] get(ByteBuf in, int count, boolean bits) {
        int start = in.readerIndex();
        var words = new int[count];
        for (int i = 0; i < count; i++) {
            words[i] = bits ? (in.getByte(start + i / 8) >> (i % 8)) & 1 : in.getUnsignedShort(start + 2 * i);
        }
        return words;
    }
}

package io.kicker.services.finder.internal.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;

/** A set of item ids, which is stored in blocks of 16,384: a full block as a bitmap, a sparse one as a list. */
final class ItemIds {
    static final int BLOCK_SIZE = 1 << 14;

    private static final int BITMAP_BYTES = BLOCK_SIZE / Byte.SIZE;
    private static final int BITMAP_WORDS = BLOCK_SIZE / Long.SIZE;

    private long[] words = new long[BITMAP_WORDS];

    /** @param offsets the ids, less the block's first */
    static byte[] encodeBlock(BitSet offsets) {
        int listBytes = Short.BYTES * offsets.cardinality();
        if (listBytes >= BITMAP_BYTES) {
            return Arrays.copyOf(offsets.toByteArray(), BITMAP_BYTES);
        }
        ByteBuffer list = ByteBuffer.allocate(listBytes).order(ByteOrder.LITTLE_ENDIAN);
        offsets.stream().forEach(offset -> list.putShort((short) offset));
        return list.array();
    }

    static BitSet decodeBlock(byte[] stored) {
        var members = new ItemIds();
        members.addBlock(0, stored);
        return members.toBitSet();
    }

    void addBlock(int block, byte[] stored) {
        int first = block * BITMAP_WORDS;
        if (words.length < first + BITMAP_WORDS) {
            words = Arrays.copyOf(words, Math.max(2 * words.length, first + BITMAP_WORDS));
        }
        ByteBuffer in = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
        if (stored.length == BITMAP_BYTES) {
            for (int i = 0; i < BITMAP_WORDS; i++) {
                words[first + i] |= in.getLong();
            }
        }
        while (in.hasRemaining()) {
            int offset = in.getShort();
            words[first + offset / Long.SIZE] |= 1L << (offset % Long.SIZE);
        }
    }

    BitSet toBitSet() {
        return BitSet.valueOf(words);
    }
}

package io.kicker.pva.shared;

import io.kicker.network.internal.Framing;
import io.kicker.network.internal.MalformedException;

/** The eight bytes before each message: magic, version, flags, command and the payload's size. */
public final class PvaHeader {
    public static final int SIZE = 8;
    public static final int VERSION = 2;

    /** Cuts a stream into frames. A frame is a message, or one segment of it. */
    public static final Framing FRAMING =
            (in, index, available) -> available < SIZE ? Framing.UNKNOWN : SIZE + payloadSize(in.getLongLE(index));

    public static final int MAGIC = 0xca;
    public static final int CONTROL = 0x01;
    public static final int SEGMENT = 0x30;
    public static final int FIRST_SEGMENT = 0x10;
    public static final int LAST_SEGMENT = 0x20;
    public static final int FROM_SERVER = 0x40;
    public static final int BIG_ENDIAN = 0x80;

    private PvaHeader() {}

    /** These methods take a header as one little-endian word, which is read in one step. */
    static long payloadSize(long header) {
        if ((header & 0xff) != MAGIC || version(header) == 0) {
            throw new MalformedException("not a pvAccess header: " + Long.toHexString(Long.reverseBytes(header)));
        }
        int flags = flags(header);
        return (flags & CONTROL) != 0 ? 0 : Integer.toUnsignedLong(sizeField(header));
    }

    static int sizeField(long header) {
        int field = (int) (header >>> 32);
        return (flags(header) & BIG_ENDIAN) == 0 ? field : Integer.reverseBytes(field);
    }

    static int version(long header) {
        return (int) (header >>> 8) & 0xff;
    }

    static int flags(long header) {
        return (int) (header >>> 16) & 0xff;
    }

    static int command(long header) {
        return (int) (header >>> 24) & 0xff;
    }

    static long of(int flags, int command, int sizeField) {
        long size = (flags & BIG_ENDIAN) == 0 ? sizeField : Integer.reverseBytes(sizeField);
        return MAGIC | VERSION << 8 | (long) flags << 16 | (long) command << 24 | size << 32;
    }
}

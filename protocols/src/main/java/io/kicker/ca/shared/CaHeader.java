package io.kicker.ca.shared;

import io.netty.buffer.ByteBuf;

/**
 * The start of every message. One instance is reused for all that a connection reads. Reading is by index, and moves
 * no reader index.
 */
public final class CaHeader {
    public static final int SIZE = 16;
    public static final int EXTENDED_SIZE = 24;

    /** A payload size that says the real size and count follow. */
    private static final int EXTENDED = 0xffff;

    private int command;
    private int dataType;
    private int count;
    private int parameter1;
    private int parameter2;
    private int payloadSize;
    private int payloadIndex;

    /** The size that the message at an index announces, with its header; -1 if the header is not whole yet. */
    public static long messageSize(ByteBuf in, int index) {
        int available = in.writerIndex() - index;
        if (available < SIZE) {
            return -1;
        }
        int payload = in.getUnsignedShort(index + 2);
        if (payload != EXTENDED) {
            return SIZE + (long) payload;
        }
        return available < EXTENDED_SIZE ? -1 : EXTENDED_SIZE + in.getUnsignedInt(index + SIZE);
    }

    /** Reads the header at an index, which must be whole. A count or size beyond 2^31 is read as the largest int. */
    public CaHeader read(ByteBuf in, int index) {
        long fields = in.getLong(index);
        long parameters = in.getLong(index + 8);
        command = (int) (fields >>> 48);
        payloadSize = (int) (fields >>> 32) & 0xffff;
        dataType = (int) (fields >>> 16) & 0xffff;
        count = (int) fields & 0xffff;
        parameter1 = (int) (parameters >>> 32);
        parameter2 = (int) parameters;
        payloadIndex = index + SIZE;
        if (payloadSize == EXTENDED) {
            payloadSize = (int) Math.min(Integer.MAX_VALUE, in.getUnsignedInt(index + SIZE));
            count = (int) Math.min(Integer.MAX_VALUE, in.getUnsignedInt(index + SIZE + 4));
            payloadIndex = index + EXTENDED_SIZE;
        }
        return this;
    }

    /** Reads the next message of a datagram and moves past it; false if no whole one is left. */
    public boolean next(ByteBuf datagram) {
        long size = messageSize(datagram, datagram.readerIndex());
        if (size < 0 || size > datagram.readableBytes()) {
            return false;
        }
        read(datagram, datagram.readerIndex());
        datagram.skipBytes((int) size);
        return true;
    }

    /** Writes a header, extended if need be. The payload's size must already be {@linkplain #padded padded}. */
    public static void write(
            ByteBuf out, int command, int payloadSize, int dataType, int count, int parameter1, int parameter2) {
        boolean extended = isExtended(payloadSize, count);
        long sizes = extended ? (long) EXTENDED << 32 : (long) payloadSize << 32 | count;
        out.writeLong((long) command << 48 | (long) dataType << 16 | sizes);
        out.writeLong((long) parameter1 << 32 | Integer.toUnsignedLong(parameter2));
        if (extended) {
            out.writeInt(payloadSize).writeInt(count);
        }
    }

    /** A header that outlives the next read. */
    public CaHeader copy() {
        var copy = new CaHeader();
        copy.command = command;
        copy.dataType = dataType;
        copy.count = count;
        copy.parameter1 = parameter1;
        copy.parameter2 = parameter2;
        copy.payloadSize = payloadSize;
        return copy;
    }

    /** Writes this header again. */
    public void writeTo(ByteBuf out) {
        write(out, command, payloadSize, dataType, count, parameter1, parameter2);
    }

    /** The bytes that {@link #write} takes. */
    public static int size(int payloadSize, int count) {
        return isExtended(payloadSize, count) ? EXTENDED_SIZE : SIZE;
    }

    /** Payloads come in multiples of 8 bytes. */
    public static int padded(int size) {
        return (size + 7) & ~7;
    }

    private static boolean isExtended(int payloadSize, int count) {
        return payloadSize >= EXTENDED || count >= EXTENDED;
    }

    public int command() {
        return command;
    }

    public int dataType() {
        return dataType;
    }

    public int count() {
        return count;
    }

    public int parameter1() {
        return parameter1;
    }

    public int parameter2() {
        return parameter2;
    }

    public int payloadSize() {
        return payloadSize;
    }

    /** Where the payload starts, in the buffer that the header was read from. */
    public int payloadIndex() {
        return payloadIndex;
    }
}

package io.kicker.drivers.port.internal;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/** Messages that end with some bytes, or at a length. With neither, only a pause ends one. */
public final class Terminator implements Framing {
    public static final Terminator NONE = new Terminator(new byte[0], 0);

    private final byte[] bytes;
    private final int mostBytes;

    /** @param mostBytes the length at which a message ends without its terminator; 0 for none */
    public Terminator(byte[] bytes, int mostBytes) {
        this.bytes = bytes.clone();
        this.mostBytes = mostBytes == 0 ? Integer.MAX_VALUE : mostBytes;
    }

    /** The same terminator, with another length. */
    public Terminator orLength(int length) {
        return new Terminator(bytes, length);
    }

    public boolean isEmpty() {
        return bytes.length == 0;
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    public byte[] appendTo(byte[] message) {
        byte[] whole = Arrays.copyOf(message, message.length + bytes.length);
        System.arraycopy(bytes, 0, whole, message.length, bytes.length);
        return whole;
    }

    @Override
    public int length(ByteBuf input, int checked) {
        int start = input.readerIndex();
        int available = input.readableBytes();
        int end = start + (int) Math.min(available, (long) mostBytes + bytes.length);
        for (int at = start + Math.max(0, checked - bytes.length); bytes.length > 0 && at < end; at++) {
            at = input.indexOf(at, end, bytes[0]);
            if (at < 0) {
                break;
            } else if (at + bytes.length <= end && isAt(input, at)) {
                return at - start + bytes.length;
            }
        }
        return available >= mostBytes ? mostBytes : -1;
    }

    @Override
    public int terminatorLength(ByteBuf message) {
        boolean fits = message.readableBytes() >= bytes.length;
        return fits && isAt(message, message.writerIndex() - bytes.length) ? bytes.length : 0;
    }

    private boolean isAt(ByteBuf input, int index) {
        for (int i = 0; i < bytes.length; i++) {
            if (input.getByte(index + i) != bytes[i]) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean endsAtPause() {
        return isEmpty() && mostBytes == Integer.MAX_VALUE;
    }

    @Override
    public Terminator trueEnd() {
        return this;
    }
}

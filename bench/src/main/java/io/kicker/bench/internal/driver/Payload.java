package io.kicker.bench.internal.driver;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads one message's payload as it arrives, across the segments that it may come in. */
final class Payload implements Doubles {
    /** Only messages that set things up are kept whole. */
    private static final int LONGEST_KEPT = 1 << 20;

    /** Reads the next segment's header, and calls {@link #begin}. */
    @FunctionalInterface
    interface Continuation {
        void next() throws IOException;
    }

    private final LoadSocket socket;
    private final Continuation continuation;
    private ByteOrder order = ByteOrder.BIG_ENDIAN;
    private long left;
    private boolean continued;
    private int length;
    private int nextElement;

    Payload(LoadSocket socket, Continuation continuation) {
        this.socket = socket;
        this.continuation = continuation;
    }

    void begin(long size, ByteOrder newOrder, boolean hasMoreSegments) {
        left = size;
        order = newOrder;
        continued = hasMoreSegments;
    }

    ByteOrder order() {
        return order;
    }

    private boolean hasMore() throws IOException {
        while (left == 0 && continued) {
            continuation.next();
        }
        return left > 0;
    }

    private void requireMore() throws IOException {
        if (!hasMore()) {
            throw new ProtocolException("wrong reply: a message ends too soon");
        }
    }

    int readByte() throws IOException {
        requireMore();
        left--;
        return socket.need(1).get() & 0xff;
    }

    int readInt() throws IOException {
        return take(Integer.BYTES).getInt();
    }

    double readDouble() throws IOException {
        return take(Double.BYTES).getDouble();
    }

    private ByteBuffer take(int width) throws IOException {
        if (left >= width) {
            left -= width;
            return socket.need(width).order(order);
        }
        var joined = new byte[width];
        for (int i = 0; i < width; i++) {
            joined[i] = (byte) readByte();
        }
        return ByteBuffer.wrap(joined).order(order);
    }

    void skip(long count) throws IOException {
        for (long rest = count; rest > 0; ) {
            requireMore();
            long step = Math.min(rest, left);
            socket.skip(step);
            left -= step;
            rest -= step;
        }
    }

    void skipRest() throws IOException {
        while (hasMore()) {
            skip(left);
        }
    }

    void copyRest(ByteBuf to) throws IOException {
        while (hasMore()) {
            if (to.readableBytes() > LONGEST_KEPT) {
                throw new ProtocolException("wrong reply: a message of over " + LONGEST_KEPT + " bytes holds no value");
            }
            ByteBuffer in = socket.need(1);
            int step = (int) Math.min(left, in.remaining());
            to.writeBytes(in.slice(in.position(), step));
            skip(step);
        }
    }

    /** What follows is this many doubles. */
    Doubles doubles(int count) {
        length = count;
        nextElement = 0;
        return this;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public double at(int index) throws IOException {
        if (index < nextElement || index >= length) {
            throw new ProtocolException("wrong reply: a value of " + length + " elements has none at " + index);
        }
        skip((long) (index - nextElement) * Double.BYTES);
        nextElement = index + 1;
        return readDouble();
    }
}

package io.kicker.drivers.port.internal;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/** Input that is cut into messages where it lies. A message is valid until more input is added. It belongs to one thread. */
public final class MessageBuffer {
    private static final int USUAL_BYTES = 256;
    private static final int KEPT_BYTES = 1 << 20;

    private ByteBuf bytes = newBuffer();
    private @Nullable Framing lastFraming;
    private int checked;

    private static ByteBuf newBuffer() {
        return Unpooled.buffer(USUAL_BYTES);
    }

    /** Copies the readable bytes, and leaves them as they are. The caller keeps {@link #size} within a limit. */
    public void add(ByteBuf more) {
        if (bytes.isReadable()) {
            bytes.discardSomeReadBytes();
        } else {
            bytes = bytes.capacity() > KEPT_BYTES ? newBuffer() : bytes.clear();
        }
        bytes.writeBytes(more, more.readerIndex(), more.readableBytes());
    }

    public int size() {
        return bytes.readableBytes();
    }

    /** The length of the first message, with its terminator; -1 if it is not all there. */
    @SuppressWarnings("ReferenceEquality") // what was checked holds only for that very framing
    public int nextLength(Framing framing) {
        int length = size() == 0 ? -1 : framing.length(bytes, framing == lastFraming ? checked : 0);
        if (length <= 0) {
            lastFraming = framing;
            checked = size();
        }
        return length <= 0 ? -1 : length;
    }

    ByteBuf peek(int length) {
        return bytes.slice(bytes.readerIndex(), length);
    }

    public ByteBuf take(int length) {
        checked = 0;
        return bytes.readSlice(length);
    }

    /** How many whole messages there are. */
    int count(Framing framing) {
        ByteBuf rest = bytes.duplicate();
        int count = 0;
        for (int length; rest.isReadable() && (length = framing.length(rest, 0)) > 0; count++) {
            rest.skipBytes(length);
        }
        return count;
    }

    /** Drops all, and says how many bytes that was. */
    public int clear() {
        int dropped = size();
        bytes.skipBytes(dropped);
        checked = 0;
        return dropped;
    }
}

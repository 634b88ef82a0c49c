package io.kicker.network.internal;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** The bytes that a connection has received and not yet used, cut into messages where they lie. */
final class Inbox {
    private final Framing framing;
    private final int longest;
    private ByteBuf bytes = Unpooled.EMPTY_BUFFER;
    private int start;
    private int end;

    Inbox(Framing framing, int longest) {
        this.framing = framing;
        this.longest = longest;
    }

    /** Takes over a buffer. Memory grows with what has really arrived, never with what a header announces. */
    void add(ByteBuf more) {
        if (start == end) {
            replace(more);
            return;
        }
        try {
            int held = end - start;
            if (bytes.capacity() - end < more.readableBytes() || bytes.isReadOnly()) {
                int room = (int) Math.min(Integer.MAX_VALUE, 2L * held + more.readableBytes());
                replace(more.alloc().ioBuffer(room).writeBytes(bytes, start, held));
            }
            end = bytes.setIndex(start, end).writeBytes(more).writerIndex();
        } finally {
            more.release();
        }
    }

    /** Moves to the next whole message, if there is one. It is then exactly the readable part of {@link #message}. */
    boolean next() {
        int available = end - start;
        if (available == 0) {
            return false;
        }
        long length = framing.messageLength(bytes.setIndex(start, end), start, available);
        if (length > longest) {
            throw new MalformedException("a message of " + length + " bytes is over the limit of " + longest
                    + " (EPICS_KICKER_MAX_MESSAGE_BYTES)");
        }
        if (length == Framing.UNKNOWN || length > available) {
            return false;
        }
        bytes.writerIndex(start + (int) length);
        start += (int) length;
        return true;
    }

    ByteBuf message() {
        return bytes;
    }

    int size() {
        return end - start;
    }

    /** Lets go of the buffer if all of it has been used. */
    void trim() {
        if (start == end) {
            clear();
        }
    }

    void clear() {
        replace(Unpooled.EMPTY_BUFFER);
    }

    private void replace(ByteBuf next) {
        bytes.release();
        bytes = next;
        start = next.readerIndex();
        end = next.writerIndex();
    }
}

package io.kicker.drivers.port.internal;

import io.kicker.ioc.port.PortView.Counter;
import io.netty.buffer.ByteBuf;

/** A port's unread input. It belongs to the port's loop. */
final class PortInput {
    /** The most input that is kept while nobody has a turn. */
    private static final int IDLE_BYTES = 64 << 10;

    final MessageBuffer buffer = new MessageBuffer();
    final LateReplies late;
    final WriteHold hold = new WriteHold();
    final ReplyTail tail = new ReplyTail();

    /** The time of the last input. */
    long lastArrival;

    /** Whether input has been dropped for lack of room, so that the first message has lost its start. */
    boolean isTorn;

    private final Port port;

    PortInput(Port port) {
        this.port = port;
        late = new LateReplies(port);
    }

    void add(ByteBuf bytes, boolean hasReader, long now) {
        lastArrival = now;
        hold.heard(now);
        tail.heard(bytes, now);
        if (late.swallows(now)) {
            port.add(Counter.BYTES_DISCARDED, bytes.readableBytes());
            return;
        }
        if (buffer.size() > (hasReader ? port.longestInput() : IDLE_BYTES)) {
            discard();
            isTorn = true;
        }
        buffer.add(bytes);
    }

    /** How long a write has yet to wait for input that belongs to an earlier request. */
    long waitLeft(long now) {
        return Math.max(late.waitLeft(now), Math.max(hold.left(now), tail.left(now)));
    }

    void discard() {
        isTorn = false;
        if (buffer.size() > 0) {
            port.add(Counter.BYTES_DISCARDED, buffer.clear());
        }
    }
}

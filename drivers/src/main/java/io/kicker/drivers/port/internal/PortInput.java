package io.kicker.drivers.port.internal;

import io.kicker.ioc.device.PortView.Counter;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/**
 * A port's unread input, and its defence against late replies. Most instruments do not say which request they answer, so
 * after a time-out there are two steps. For a while nothing is written, and what comes is discarded. And the next reply
 * is believed only if no more follow it than its reader expects.
 */
final class PortInput {
    /** The most input that is kept while nobody has a turn. */
    private static final int IDLE_BYTES = 64 << 10;

    private static final long QUIET_NANOS = 100_000_000;

    final MessageBuffer buffer = new MessageBuffer();

    /** The time of the last input. */
    long lastArrival;

    /** Whether a reply may still be on its way to a user that has given up on it. */
    boolean replyIsOwed;

    /** Whether input has been dropped for lack of room, so that the first message has lost its start. */
    boolean isTorn;

    private final Port port;
    private @Nullable PortUser awaited;
    private long waitEnd;
    private long latestWaitEnd;

    PortInput(Port port) {
        this.port = port;
    }

    void add(ByteBuf bytes, boolean hasReader, long now) {
        lastArrival = now;
        if (awaited != null && waitEnd - now > 0) {
            awaited.wasNeverAnswered = false;
            waitEnd = now + Math.min(QUIET_NANOS, latestWaitEnd - now);
            port.add(Counter.BYTES_DISCARDED, bytes.readableBytes());
            return;
        }
        if (buffer.size() > (hasReader ? port.longestInput() : IDLE_BYTES)) {
            discard();
            isTorn = true;
        }
        buffer.add(bytes);
    }

    void discard() {
        isTorn = false;
        if (buffer.size() > 0) {
            port.add(Counter.BYTES_DISCARDED, buffer.clear());
        }
    }

    /** Notes that a request has not been answered. One that was not answered late the last time either is not waited for. */
    void timedOut(PortUser user, long now) {
        long wait = port.lateReplyNanos();
        replyIsOwed = wait > 0;
        if (replyIsOwed && !user.wasNeverAnswered) {
            user.wasNeverAnswered = true;
            awaited = user;
            waitEnd = now + wait;
            latestWaitEnd = waitEnd;
        }
    }

    /** The user that timed out reads on in the same turn, and so wants its reply after all. */
    void stopWaiting() {
        awaited = null;
    }

    /** How long the port has yet to wait for a late reply; 0 if it does not. */
    long waitLeft(long now) {
        if (awaited != null && waitEnd - now <= 0) {
            awaited = null;
        }
        return awaited == null ? 0 : waitEnd - now;
    }
}

package io.kicker.drivers.port.internal;

import io.kicker.drivers.port.internal.PortException.Reason;
import io.kicker.drivers.port.internal.PortUser.End;
import io.kicker.ioc.device.PortView.Counter;
import io.netty.buffer.ByteBuf;
import java.util.concurrent.TimeUnit;

/** Carries out the reads of a port's {@link Dispatcher}: finds each message, or the reason why there is none. */
final class ReplyReader {
    /** How long a reply is watched for others behind it, after a time-out. */
    private static final long WATCH_NANOS = 250_000_000;

    private final Port port;
    private final Dispatcher dispatcher;
    private final Line line;
    private final PortInput input;

    // The present turn.
    private boolean hasWritten;
    private boolean hasTimedOut;

    // The present read.
    private Framing framing = Framing.ANYTHING;
    private boolean isTiming;
    private long began;
    private long timeout;
    private long pause;

    ReplyReader(Port port, Dispatcher dispatcher, Line line, PortInput input) {
        this.port = port;
        this.dispatcher = dispatcher;
        this.line = line;
        this.input = input;
    }

    void turnBegins() {
        hasWritten = false;
        hasTimedOut = false;
    }

    void requestSent() {
        hasWritten = true;
        hasTimedOut = false;
    }

    void begin(Framing ends, long replyNanos, long pauseNanos) {
        framing = ends;
        timeout = replyNanos;
        pause = pauseNanos;
        isTiming = false;
        if (hasTimedOut) {
            input.stopWaiting();
        }
    }

    /** Takes the read as far as the input and the time allow. */
    void step(PortUser user) {
        long now = port.clock().nanoTime();
        if (!isTiming) {
            // What a far end sent before it hung up can still be read.
            boolean needsLine = !port.isEnabled() || (!hasWritten && input.buffer.size() == 0);
            if ((needsLine && !dispatcher.reach(user)) || dispatcher.waitsForLateReply(now)) {
                return;
            }
            isTiming = true;
            began = now;
        }
        int length = input.buffer.nextLength(framing);
        if (length < 0) {
            awaitRest(user, now);
        } else if (input.isTorn && !hasWritten) {
            input.isTorn = false;
            port.add(Counter.BYTES_DISCARDED, input.buffer.take(length).readableBytes());
            step(user);
        } else if (input.isTorn) {
            reject(user, now, "input overflowed");
        } else if (!input.replyIsOwed || !hasWritten || hasTimedOut || user.matchesReplies() || isAlone(user, now)) {
            ByteBuf message = input.buffer.take(length);
            int terminator = framing.terminatorLength(message);
            user.wasNeverAnswered = false;
            deliver(user, message.writerIndex(length - terminator), terminator > 0 ? End.TERMINATOR : End.LENGTH);
        }
    }

    /** Says whether a reply has proved not to be a late one. If not, it is being watched, or the read has failed. */
    private boolean isAlone(PortUser user, long now) {
        if (input.buffer.count(framing) > user.repliesExpected()) {
            user.wasNeverAnswered = false;
            reject(user, now, "late replies came");
            return false;
        }
        long watch = Math.min(WATCH_NANOS, timeout);
        input.replyIsOwed =
                line.isConnected() && !dispatcher.hasPassed(earlier(input.lastArrival, began + timeout) + watch, now);
        return !input.replyIsOwed;
    }

    private void awaitRest(PortUser user, long now) {
        int size = input.buffer.size();
        if (size > port.longestInput()) {
            reject(user, now, "no end in " + port.limits.describe(Port.LONGEST_INPUT, "bytes"));
        } else if (!line.isConnected() && size == 0) {
            dispatcher.fail(user, Reason.DISCONNECTED, line.problem());
        } else if (!line.isConnected()) {
            deliver(user, input.buffer.take(size), End.CLOSED);
        } else if (size == 0) {
            if (dispatcher.hasPassed(began + timeout, now)) {
                timedOut(user, now);
                dispatcher.fail(user, Reason.NO_REPLY, "no reply in " + Dispatcher.millis(timeout));
            }
        } else if (dispatcher.hasPassed((input.lastArrival - began > 0 ? input.lastArrival : began) + pause, now)) {
            if (!framing.endsAtPause()) {
                timedOut(user, now);
            }
            deliver(user, input.buffer.take(size), End.PAUSE);
        } else if (dispatcher.hasPassed(began + timeout + TimeUnit.SECONDS.toNanos(port.longestRead), now)) {
            reject(user, now, "no end in " + port.limits.describe(Port.LONGEST_READ, "s"));
        }
    }

    private void timedOut(PortUser user, long now) {
        port.add(Counter.TIMEOUTS, 1);
        hasTimedOut = true;
        if (hasWritten && !user.matchesReplies()) {
            input.timedOut(user, now);
        }
        if (port.disconnectsOnReadTimeout()) {
            line.disconnect("a read timed out");
        }
    }

    private void reject(PortUser user, long now, String cause) {
        input.discard();
        input.timedOut(user, now);
        dispatcher.fail(user, Reason.BAD_REPLY, cause);
    }

    private void deliver(PortUser user, ByteBuf message, End end) {
        dispatcher.endOperation();
        user.received(message, end);
    }

    private static long earlier(long one, long other) {
        return one - other < 0 ? one : other;
    }
}

package io.kicker.drivers.port.internal;

import io.kicker.drivers.port.internal.PortException.Reason;
import io.kicker.drivers.port.internal.PortUser.End;
import io.kicker.ioc.port.PortView.Counter;
import io.netty.buffer.ByteBuf;
import java.util.concurrent.TimeUnit;

/** Carries out the reads of a port's {@link Dispatcher}: finds each message, or the reason why there is none. */
final class ReplyReader {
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

    /** A time before which no input can have come unseen. */
    private long readUpTo;

    // The watch over its reply, which has begun once there is a size.
    private int watchedSize;
    private long watchBegan;
    private long watchEnd;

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
        pause = port.endingPause(pauseNanos);
        isTiming = false;
        watchedSize = 0;
        if (hasTimedOut) {
            input.late.stopWaiting();
        }
    }

    /** As {@link PortUser#expectAnswer}. */
    void expectAnswer(PortUser user, long nanos) {
        // A simulated instrument says nothing but its answers.
        if (!hasWritten || port.simulation().isPresent()) {
            return;
        }
        long now = port.clock().nanoTime();
        long wanted = Math.max(nanos, Math.max(LateReplies.SHORTEST_WATCH, LateReplies.usualTime(user)));
        input.hold.begin(user, now + Math.min(began + timeout - now, Math.min(wanted, port.lateReplyNanos())));
        if (input.buffer.size() > 0) {
            input.hold.heard(now);
        }
    }

    /** Takes the read as far as the input and the time allow. */
    void step(PortUser user) {
        long now = port.clock().nanoTime();
        if (!isTiming) {
            // What a far end sent before it hung up can still be read.
            boolean needsLine = !port.isEnabled() || (!hasWritten && input.buffer.size() == 0);
            if ((needsLine && !dispatcher.reach(user)) || dispatcher.waits(input.late.waitLeft(now), now)) {
                return;
            }
            isTiming = true;
            began = now;
            readUpTo = now;
            if (needsLine) {
                line.listen();
            }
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
        } else if (isBelieved(user, length, now)) {
            ByteBuf message = input.buffer.take(length);
            int terminator = framing.terminatorLength(message);
            input.tail.forget();
            if (terminator == 0) {
                expectTail(user, message, now);
            }
            deliver(user, message.writerIndex(length - terminator), terminator > 0 ? End.TERMINATOR : End.LENGTH);
        }
    }

    private void expectTail(PortUser user, ByteBuf message, long now) {
        Terminator trueEnd = framing.trueEnd();
        // What comes unasked and has no terminator may never end. A simulated instrument's reply comes in one piece.
        if (trueEnd == null
                || (trueEnd.isEmpty() && !hasWritten)
                || port.simulation().isPresent()) {
            return;
        }
        long silence = Math.min(pause, port.lateReplyNanos());
        long most = LateReplies.MOST_SILENCES * (trueEnd.isEmpty() ? silence : port.lateReplyNanos());
        input.tail.begin(user, message, trueEnd, silence, most, now);
        input.tail.heard(input.buffer.peek(input.buffer.size()), now);
    }

    /** Says whether a reply of this length can be taken. If not, it is being watched, or the read has failed. */
    private boolean isBelieved(PortUser user, int length, long now) {
        if (!hasWritten || hasTimedOut) {
            return true;
        } else if (input.late.isInDoubt() && !user.matchesReplies() && !isAlone(user, length, now)) {
            return false;
        }
        user.wasNeverAnswered = false;
        user.slowestReply = Math.max(user.slowestReply, Math.min(timeout, input.lastArrival - began));
        return true;
    }

    private boolean isAlone(PortUser user, int length, long now) {
        boolean isNew = watchedSize == 0;
        if (isNew) {
            watchedSize = input.buffer.size();
            watchBegan = input.lastArrival;
            watchEnd = watchBegan + input.late.watchFor(user, timeout, watchBegan - began, now);
        }
        long interval = input.lastArrival - watchBegan;
        // Where nothing ends a message, a second one only makes the first longer.
        if (input.buffer.count(framing) > user.repliesExpected()
                || (length > watchedSize && interval > LateReplies.GAP)) {
            input.discard();
            input.late.backlogCame(interval, now);
            dispatcher.fail(user, Reason.BAD_REPLY, "late replies came");
            return false;
        } else if (isNew && isRefused(user, length)) {
            input.late.watchUntil(watchEnd, now);
            return true;
        } else if (line.isConnected() && !dispatcher.hasPassed(watchEnd, now)) {
            return false;
        }
        input.late.endDoubt();
        return true;
    }

    private boolean isRefused(PortUser user, int length) {
        ByteBuf message = input.buffer.peek(length);
        return user.wouldRefuse(message.writerIndex(length - framing.terminatorLength(message)));
    }

    private void awaitRest(PortUser user, long now) {
        int size = input.buffer.size();
        if (size > port.longestInput()) {
            reject(user, now, port.endlessInput());
        } else if (!line.isConnected() && size == 0) {
            dispatcher.fail(user, Reason.DISCONNECTED, line.problem());
        } else if (!line.isConnected()) {
            deliver(user, input.buffer.take(size), End.CLOSED);
        } else if (size == 0 && !line.isInputArriving()) {
            if (dispatcher.hasPassed(began + timeout, now)) {
                timedOut(user, now);
                dispatcher.fail(user, Reason.NO_REPLY, "no reply in " + Dispatcher.millis(timeout));
            }
        } else if (!line.isInputArriving() && hasPaused(now)) {
            if (!framing.endsAtPause()) {
                timedOut(user, now);
            }
            if (isBelieved(user, size, now)) {
                deliver(user, input.buffer.take(size), End.PAUSE);
            }
        } else if (dispatcher.hasPassed(began + timeout + TimeUnit.SECONDS.toNanos(port.longestRead), now)) {
            reject(user, now, "no end in " + port.limits.describe(Port.LONGEST_READ, "s"));
        }
    }

    private boolean hasPaused(long now) {
        long end = (input.lastArrival - began > 0 ? input.lastArrival : began) + pause;
        if (!dispatcher.hasPassed(end, now)) {
            return false;
        } else if (end - readUpTo > 0) {
            port.afterWaitingInput(() -> readUpTo = now);
        }
        return end - readUpTo <= 0;
    }

    private void timedOut(PortUser user, long now) {
        port.add(Counter.TIMEOUTS, 1);
        hasTimedOut = true;
        if (hasWritten && !user.matchesReplies()) {
            input.late.timedOut(user, began, now);
        }
        if (port.disconnectsOnReadTimeout()) {
            line.disconnect("a read timed out");
        }
    }

    private void reject(PortUser user, long now, String cause) {
        input.discard();
        input.late.timedOut(user, began, now);
        dispatcher.fail(user, Reason.BAD_REPLY, cause);
    }

    private void deliver(PortUser user, ByteBuf message, End end) {
        dispatcher.endOperation();
        user.received(message, end);
    }
}

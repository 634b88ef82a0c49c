package io.kicker.drivers.port.internal;

import io.kicker.drivers.port.internal.PortException.Reason;
import io.kicker.ioc.port.PortView.Counter;
import io.kicker.text.ByteStrings;

/** Carries out the writes of a port's {@link Dispatcher}: each in one piece, or byte by byte if it has a {@link Pacing}. */
final class RequestWriter {
    /** A write that times out costs the connection, so a pause of this process must not be taken for one. */
    private static final long SHORTEST_TIMEOUT = 1_000_000_000;

    private enum Stage {
        WAITING,
        SENDING,
        AWAITING_ECHO,
        PAUSING
    }

    private final Port port;
    private final Dispatcher dispatcher;
    private final Line line;
    private final PortInput input;

    // The present write.
    private byte[] request = {};
    private long timeout;
    private Pacing pacing = Pacing.NONE;
    private int sent;

    /** The number of the connection that the first piece went out on. No other may get the rest. */
    private long connection;

    private Stage stage = Stage.WAITING;
    private long stageBegan;

    RequestWriter(Port port, Dispatcher dispatcher, Line line, PortInput input) {
        this.port = port;
        this.dispatcher = dispatcher;
        this.line = line;
        this.input = input;
    }

    void begin(byte[] bytes, long nanos) {
        request = bytes;
        timeout = Math.max(nanos, SHORTEST_TIMEOUT);
        pacing = bytes.length == 0 ? Pacing.NONE : port.pacing();
        sent = 0;
        stage = Stage.WAITING;
    }

    /** Takes the write as far as the line and the time allow, and says whether it has succeeded. */
    boolean step(PortUser user) {
        long now = port.clock().nanoTime();
        if (stage == Stage.WAITING && mayStart(user, now)) {
            if (!user.matchesReplies() || pacing.echoes()) {
                input.discard();
            }
            connection = port.count(Counter.CONNECTS);
            port.noteSent(request);
            sendNext(now);
        }
        while (stage != Stage.WAITING && hasStageEnded(user, now)) {
            if (stage == Stage.SENDING && pacing.echoes()) {
                enter(Stage.AWAITING_ECHO, now);
            } else if (stage != Stage.PAUSING && pacing.delayNanos() > 0) {
                enter(Stage.PAUSING, now);
            } else if (sent == request.length) {
                return true;
            } else if (line.isConnected() && port.count(Counter.CONNECTS) == connection) {
                sendNext(now);
            } else {
                return fail(user, Reason.DISCONNECTED, "lost during the request");
            }
        }
        return false;
    }

    private boolean mayStart(PortUser user, long now) {
        return dispatcher.reach(user) && !dispatcher.waits(input.waitLeft(now), now);
    }

    private void sendNext(long now) {
        byte[] piece = pacing.isByteByByte() ? new byte[] {request[sent]} : request;
        sent += piece.length;
        enter(Stage.SENDING, now);
        line.send(piece);
    }

    private void enter(Stage next, long now) {
        stage = next;
        stageBegan = now;
    }

    /** If it has not, the port will be woken when it may have, or the write has failed. */
    private boolean hasStageEnded(PortUser user, long now) {
        if (stage == Stage.PAUSING) {
            return dispatcher.hasPassed(stageBegan + pacing.delayNanos(), now);
        } else if (stage == Stage.SENDING && !line.isSending()) {
            return true;
        } else if (stage == Stage.AWAITING_ECHO && input.buffer.size() > 0) {
            return isEchoed(user);
        } else if (!line.isConnected()) {
            return fail(user, Reason.DISCONNECTED, line.problem());
        } else if (!dispatcher.hasPassed(stageBegan + timeout, now)) {
            return false;
        }
        port.add(Counter.TIMEOUTS, 1);
        if (stage == Stage.AWAITING_ECHO) {
            return fail(user, Reason.WRITE_TIMEOUT, "no echo in " + Dispatcher.millis(timeout));
        }
        // Otherwise the rest would go out at some unknown time.
        line.disconnect("a write timed out");
        return fail(user, Reason.WRITE_TIMEOUT, "not written in " + Dispatcher.millis(timeout));
    }

    private boolean isEchoed(PortUser user) {
        byte echo = input.buffer.take(1).readByte();
        byte expected = request[sent - 1];
        return echo == expected
                || fail(user, Reason.BAD_REPLY, "the echo of " + quote(expected) + " is " + quote(echo));
    }

    private static String quote(byte character) {
        return '"' + ByteStrings.escape(new byte[] {character}) + '"';
    }

    /** Gives false, for a caller that says whether it can go on. */
    private boolean fail(PortUser user, Reason reason, String cause) {
        dispatcher.fail(user, reason, cause);
        return false;
    }
}

package io.kicker.drivers.port.internal;

import org.jspecify.annotations.Nullable;

/**
 * Holds a port's writes after a message that was not the answer, such as noise or news from the instrument, since the answer
 * may still come. The hold ends early with the first silence after more input. It belongs to the port's loop.
 */
final class WriteHold {
    /** Null while nothing is held. */
    private @Nullable PortUser cause;

    private long end;
    private long latestEnd;

    /** A user that nothing more came for in its last turn is not waited for, so that it does not keep holding up the port. */
    void begin(PortUser user, long until) {
        boolean isHabit = user.turnWithoutAnswer == user.turns - 1;
        user.turnWithoutAnswer = user.turns;
        cause = isHabit ? null : user;
        end = until;
        latestEnd = until;
    }

    void heard(long now) {
        if (cause != null && end - now > 0) {
            cause.turnWithoutAnswer = PortUser.NO_TURN;
            end = now + Math.min(LateReplies.GAP, latestEnd - now);
        }
    }

    /** How long a write has yet to wait; 0 if it does not. */
    long left(long now) {
        if (cause != null && end - now <= 0) {
            cause = null;
        }
        return cause == null ? 0 : end - now;
    }
}

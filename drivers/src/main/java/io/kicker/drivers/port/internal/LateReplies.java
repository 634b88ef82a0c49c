package io.kicker.drivers.port.internal;

import org.jspecify.annotations.Nullable;

/**
 * A port's defence against late replies. Most instruments do not say which request they answer, so after a time-out there
 * are two steps. For a while nothing is written, and what comes is discarded. Then the next reply is in doubt: it is watched
 * for as long as the true reply could take to follow it. It belongs to the port's loop.
 */
final class LateReplies {
    private static final long MILLISECOND = 1_000_000;

    /** Input that is this far apart does not belong to one reply. */
    static final long GAP = 100 * MILLISECOND;

    static final long SHORTEST_WATCH = 250 * MILLISECOND;
    private static final long LONGEST_WATCH = 30_000 * MILLISECOND;

    /** An instrument that never stops talking is waited for only this many times the silence that was hoped for. */
    static final int MOST_SILENCES = 5;

    private final Port port;
    private boolean isInDoubt;

    /** The last user that timed out. */
    private @Nullable PortUser suspect;

    // The replies that have neither come nor been seen to stay away, and when the first of them was asked for.
    private int missing;
    private long missingSince;

    // The present wait, which ends with the first silence after some input.
    private boolean isWaiting;
    private boolean hasHeard;
    private long silence;
    private long waitEnd;
    private long latestWaitEnd;

    LateReplies(Port port) {
        this.port = port;
    }

    /** A request has not been answered. One that was not answered late the last time either is not waited for. */
    void timedOut(PortUser user, long asked, long now) {
        long wait = port.lateReplyNanos();
        isInDoubt = wait > 0;
        suspect = user;
        if (isInDoubt && !user.wasNeverAnswered) {
            user.wasNeverAnswered = true;
            missingSince = missing++ == 0 ? asked : missingSince;
            beginWait(now + wait, GAP, now + wait);
        }
    }

    /** Whether the next reply has to be watched. */
    boolean isInDoubt() {
        return isInDoubt;
    }

    /** How long to watch a reply that took so long to come. */
    long watchFor(PortUser user, long timeout, long took, long now) {
        long usual = usualTime(user);
        if (took > usual) {
            // If this is a late reply, the instrument may well be as slow with the next.
            return Math.min(LONGEST_WATCH, timeout + (missing > 0 ? now - missingSince : 0));
        }
        return Math.min(timeout, Math.max(SHORTEST_WATCH, usual + (missing > 0 ? port.lateReplyNanos() : 0)));
    }

    /** The time in which a user's replies can be expected. */
    static long usualTime(PortUser user) {
        return 2 * user.slowestReply + GAP / 2;
    }

    /** The watched reply has stayed alone. */
    void endDoubt() {
        isInDoubt = false;
        missing = 0;
    }

    /**
     * More has followed the watched reply, after an interval. The rest of the backlog is waited for. The doubt then ends, or
     * an instrument that always says more than is read would never be believed again.
     */
    void backlogCame(long interval, long now) {
        if (suspect != null) {
            suspect.wasNeverAnswered = false;
        }
        endDoubt();
        long quiet = Math.max(port.lateReplyNanos(), 2 * interval);
        beginWait(now + quiet, quiet, now + MOST_SILENCES * quiet);
    }

    /** The reply in doubt has failed its read anyway. The rest of its watch is spent before the next write. */
    void watchUntil(long end, long now) {
        endDoubt();
        long quiet = Math.max(port.lateReplyNanos(), 2 * (end - now));
        beginWait(end, quiet, now + MOST_SILENCES * quiet);
    }

    private void beginWait(long end, long silenceAfterInput, long latestEnd) {
        isWaiting = true;
        hasHeard = false;
        silence = silenceAfterInput;
        waitEnd = end;
        latestWaitEnd = latestEnd;
    }

    /** Says whether input that comes now is late, and so is to be discarded. */
    boolean swallows(long now) {
        if (waitLeft(now) == 0) {
            return false;
        }
        if (!hasHeard && suspect != null) {
            hasHeard = true;
            suspect.wasNeverAnswered = false;
            missing = Math.max(0, missing - 1);
        }
        waitEnd = now + Math.min(silence, latestWaitEnd - now);
        return true;
    }

    /** The user that timed out reads on in the same turn, and so wants its reply after all. */
    void stopWaiting() {
        isWaiting = false;
    }

    /** How long the port has yet to wait; 0 if it does not. */
    long waitLeft(long now) {
        isWaiting &= waitEnd - now > 0;
        return isWaiting ? waitEnd - now : 0;
    }
}

package io.kicker.network.internal;

import java.util.concurrent.TimeUnit;

/**
 * One connection's part in the {@link MemoryBudget}: what it holds, its place in the queue, and whether it has
 * stalled on memory that others need. It belongs to the connection's event loop, but for {@link #call}.
 */
final class BufferAccount {
    /** A transfer smaller than this never waits. */
    static final int LARGE = 128 << 10;

    /** Holdings are counted in these units, so that small ones leave the shared count alone. */
    private static final int UNIT = 8 << 10;

    /** A transfer makes headway when it moves a sixteenth of what it holds, or this much. */
    private static final int HEADWAY_BYTES = 256 << 10;

    /** Holding less than this, and not the turn, a client may stall ten times as long. */
    private static final int MUCH = 1 << 20;

    private static final int REVIEWS_PER_SECOND = 2;

    private final ServerConnection connection;
    private final MemoryBudget budget;
    private final long patience;
    private long held;
    private long peak;
    private long allowance = LARGE;
    private long ticket;
    private boolean receiving;
    private boolean queued;
    private boolean waitsToSend;
    private boolean called;
    private boolean reviewDue;
    private long lastHeadway;
    private long idleReviews;

    BufferAccount(ServerConnection connection, MemoryBudget budget, int stallSeconds) {
        this.connection = connection;
        this.budget = budget;
        patience = (long) stallSeconds * REVIEWS_PER_SECOND;
    }

    /** Its place in the queue, which a message keeps however often it has to wait. */
    long ticket() {
        return ticket;
    }

    boolean waitsToSend() {
        return waitsToSend;
    }

    /** Whether a large message may be made now, though the budget is spent. If not, it is resumed in its turn. */
    boolean maySend() {
        if (called || (budget.isTurnOf(this) && !queued && connection.incomingBytes() >= LARGE)) {
            called = false;
            return true;
        }
        if (!queued && budget.isTurnOf(this)) { // A turn is for one message.
            budget.leave(this);
        }
        waitsToSend = !takeTurn();
        return !waitsToSend;
    }

    /** Whether more may be read of a message of which this much has come. If not, it is resumed in its turn. */
    boolean mayReceive(long incoming) {
        if (incoming < allowance) {
            allowance = Math.min(allowance, incoming + LARGE);
            receiving &= incoming >= LARGE;
            return true;
        }
        // Only a client that really sends comes this far. One that trickles stays out of the queue, and so is stalled.
        if (!queued && (!budget.isSpent() || budget.isTurnOf(this) || takeTurn())) {
            allowance = incoming + LARGE;
            return true;
        }
        receiving = true;
        return false;
    }

    private boolean takeTurn() {
        if (!queued) {
            ticket = receiving ? ticket : budget.nextTicket();
            peak = held;
            queued = !budget.requestTurn(this);
        }
        return !queued;
    }

    /** Its turn has come, or there may be room for all. Any thread may call this. */
    void call() {
        connection.execute(() -> {
            if (queued && (budget.isTurnOf(this) || !budget.isSpent())) {
                budget.withdraw(this);
                queued = false;
                waitsToSend = false;
                called = budget.isTurnOf(this);
                try {
                    connection.resume();
                } finally {
                    called = false;
                }
            }
        });
    }

    /** Brings the account up to date, and passes on a turn that has served its purpose. */
    void settle(long bytes) {
        long counted = bytes & -UNIT;
        if (counted != held) {
            budget.add(counted - held);
            held = counted;
            peak = Math.max(peak, held);
        }
        if (budget.isTurnOf(this) && !queued && !called && isDone()) {
            budget.leave(this);
        }
        if (held > 0 && !reviewDue) {
            reviewLater();
        }
    }

    private boolean isDone() {
        return held < LARGE || held <= peak / 2 || waitsForServer();
    }

    private boolean waitsForServer() {
        return (queued || connection.isPaused()) && connection.unsentBytes() < LARGE;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // runNow deals with failure
    private void reviewLater() {
        reviewDue = true;
        connection
                .loop()
                .schedule(() -> connection.runNow(this::review), 1000 / REVIEWS_PER_SECOND, TimeUnit.MILLISECONDS);
    }

    /** It counts reviews, not time, so a server that was itself suspended does not blame its clients. */
    private void review() {
        reviewDue = false;
        long moved = connection.movedBytes();
        if (moved - lastHeadway >= Math.min(HEADWAY_BYTES, held / 16) || waitsForServer()) {
            lastHeadway = moved;
            idleReviews = 0;
        } else if (++idleReviews >= (held >= MUCH || budget.isTurnOf(this) ? 1 : 10) * patience && budget.isSpent()) {
            connection.closeBecause("it has stalled on " + held + " bytes that other clients need"
                    + " (EPICS_KICKER_MAX_BUFFERED_BYTES, EPICS_KICKER_MAX_STALL_SECONDS)");
        }
    }

    void close() {
        budget.add(-held);
        held = 0;
        if (queued || budget.isTurnOf(this)) {
            budget.leave(this);
        }
    }
}

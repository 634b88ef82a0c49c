package io.kicker.network.internal;

import java.util.ArrayDeque;

/**
 * One client's waiting updates, in the order in which they were posted, so that a motor's DMOV does not overtake its
 * position. Any thread adds to it; the connection's event loop is woken once, and sends them all in one batch. Its lock
 * also guards each {@link UpdateQueue} in it.
 */
public final class PendingUpdates {
    /** After this many updates the loop's other connections get a turn. */
    private static final int TURN = 4096;

    private final ServerConnection connection;
    private final HeapQuota.Share quota;
    private final ArrayDeque<UpdateQueue> ready = new ArrayDeque<>();
    private final Runnable drainTask;
    private UpdateQueue.Update spare = new UpdateQueue.Update();
    private boolean awake;
    private boolean suspended;
    private int discarded;

    PendingUpdates(ServerConnection connection, HeapQuota.Share quota) {
        this.connection = connection;
        this.quota = quota;
        Runnable drain = this::drain;
        drainTask = () -> connection.runNow(drain);
    }

    /** Holds back all updates, and keeps only the newest of each subscription, until {@link #resume}. */
    public synchronized void suspend() {
        suspended = true;
    }

    /** Call it on the event loop. */
    public void resume() {
        synchronized (this) {
            suspended = false;
        }
        drain();
    }

    boolean isSuspended() {
        return suspended;
    }

    /** Called with the lock held. */
    void countSquashed() {
        connection.traffic().squashed++;
    }

    /** Called with the lock held. The caller must then {@link #wake} the loop if this returns true. */
    boolean enlist(UpdateQueue queue) {
        ready.add(queue);
        boolean asleep = !awake;
        awake = true;
        return asleep;
    }

    /** Where updates that pile up take their room. Used with the lock held. */
    HeapQuota.Share quota() {
        return quota;
    }

    /** Called with the lock held. Draining drops the empty queues, but nothing is drained while it is suspended. */
    void noteDiscarded(int updates) {
        discarded += updates;
        if (discarded > ready.size() / 2) {
            discarded = 0;
            ready.stream().filter(UpdateQueue::isEmpty).forEach(UpdateQueue::delist);
            ready.removeIf(UpdateQueue::isEmpty);
        }
    }

    synchronized void close() {
        quota.close();
    }

    void wake() {
        connection.submit(drainTask);
    }

    /**
     * Sends what a put has posted ahead of its reply, so that a client which reads its monitors' last values after the
     * put finds the new ones. It needs no lock to see those updates, since they were posted before the put completed.
     */
    public void drainBeforeReply() {
        if (awake) {
            drain();
        }
    }

    /** Sends waiting updates for as long as the client keeps up. Call it on the event loop, between messages. */
    public void drain() {
        for (int sent = 0; sent < TURN; sent++) {
            // Stays awake: the connection drains again when the client has caught up.
            if (!connection.canSend()) {
                return;
            }
            UpdateQueue queue;
            synchronized (this) {
                queue = suspended ? null : ready.peek();
                if (queue == null) {
                    awake = suspended;
                    return;
                }
                if (!queue.hasSendable()) {
                    ready.remove().delist();
                    continue;
                }
                if (connection.isShortOfMemory() && connection.mustWait(queue.nextSize())) {
                    return;
                }
                spare = queue.exchange(spare);
                ready.remove().delist();
            }
            // Outside the lock, because sending may ask the channel for its metadata, which takes the record's lock.
            queue.send(spare.sample, spare.overrunEvents, spare.overrunFields);
            spare.sample.clear();
            connection.traffic().updates++;
        }
        wake();
    }
}

package io.kicker.network.internal;

import io.kicker.network.ClientActivity;

/**
 * What one client has asked for and been sent, or the sum over several. The fields are plain, so that counting costs
 * next to nothing: each has one writer, and another thread may read a value that is a moment old.
 */
public final class ClientCounters {
    public long reads;

    /** Puts, and requests to process. */
    public long writes;

    public long calls;

    /** Monitors' updates that were sent. */
    public long updates;

    /** Updates that a newer one replaced before they could be sent. The {@link PendingUpdates}'s lock guards it. */
    public long squashed;

    public long bytesReceived;
    public long bytesSent;

    /** Open now. */
    public int channels;

    /** Open now. */
    public int subscriptions;

    /** Adds the counts that only ever grow. */
    void addCounts(ClientCounters other) {
        reads += other.reads;
        writes += other.writes;
        calls += other.calls;
        updates += other.updates;
        squashed += other.squashed;
        bytesReceived += other.bytesReceived;
        bytesSent += other.bytesSent;
    }

    void add(ClientCounters other) {
        addCounts(other);
        channels += other.channels;
        subscriptions += other.subscriptions;
    }

    ClientActivity snapshot() {
        return new ClientActivity(
                channels, subscriptions, reads, writes, calls, updates, squashed, bytesReceived, bytesSent);
    }
}

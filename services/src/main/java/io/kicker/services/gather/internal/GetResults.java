package io.kicker.services.gather.internal;

import io.kicker.pvdata.Structure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds a get's value from a channel's refresh to its read. A read does not say which get it belongs to, so when gets
 * with different options overlap, one ends only when the value of the other has been read.
 */
final class GetResults {
    /** A get that its client has cancelled is never read. */
    private static final long LONGEST_WAIT_MILLIS = 1000;

    private final Executor executor;
    private @Nullable Structure value;
    private @Nullable GetOptions options;
    private int unread;
    private CompletableFuture<Void> allRead = new CompletableFuture<>();

    GetResults(Executor executor) {
        this.executor = executor;
    }

    /** Completes when the value is the one that {@link #take} gives. */
    synchronized CompletableFuture<Void> offer(GetOptions asked, Structure result) {
        if (unread > 0 && !asked.equals(options) && !allRead.isDone()) {
            return allRead.completeOnTimeout(null, LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                    .thenComposeAsync(nothing -> offer(asked, result), executor);
        } else if (allRead.isDone()) {
            allRead = new CompletableFuture<>();
            unread = 0;
        }
        value = result;
        options = asked;
        unread++;
        return CompletableFuture.completedFuture(null);
    }

    /** Keeps a monitor's update for reads that follow no refresh, unless a get's value waits to be read. */
    synchronized void show(Structure update) {
        if (unread == 0) {
            value = update;
        }
    }

    /** Null before the first get or update. */
    synchronized @Nullable Structure take() {
        if (unread > 0 && --unread == 0) {
            allRead.complete(null);
        }
        return value;
    }
}

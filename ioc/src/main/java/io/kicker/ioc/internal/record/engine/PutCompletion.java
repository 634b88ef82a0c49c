package io.kicker.ioc.internal.record.engine;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The processing that one put has started, which is complete when each record that it reached has finished. */
final class PutCompletion {
    private final DbRecord origin;
    private int unfinished;
    private boolean abandoned;
    private @Nullable CompletableFuture<Void> done;

    PutCompletion(DbRecord origin) {
        this.origin = origin;
    }

    boolean mayExtendTo(DbRecord record) {
        return record != origin && !abandoned;
    }

    void addRecord() {
        unfinished++;
    }

    void finishRecord() {
        CompletableFuture<Void> awaited = done;
        if (--unfinished == 0 && awaited != null) {
            origin.afterUnlock(() -> awaited.complete(null));
        }
    }

    boolean isComplete() {
        return unfinished == 0;
    }

    void completes(CompletableFuture<Void> future) {
        done = future;
    }

    /** Lets other puts go ahead, since the client that waited has gone. */
    void abandon() {
        abandoned = true;
    }

    boolean isAbandoned() {
        return abandoned;
    }
}

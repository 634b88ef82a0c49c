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

    /** Whether a record is taken up by a put that somebody waits for. */
    static boolean holds(DbRecord record) {
        return record.completion != null && !record.completion.abandoned;
    }

    void begin() {
        origin.completion = this;
        unfinished = 1;
    }

    void extendTo(DbRecord record) {
        if (record != origin && !abandoned && !holds(record)) {
            record.completion = this;
            unfinished++;
        }
    }

    void release(DbRecord record) {
        record.completion = null;
        CompletableFuture<Void> awaited = done;
        if (--unfinished == 0 && awaited != null) {
            record.afterUnlock(() -> awaited.complete(null));
        }
    }

    boolean isComplete() {
        return unfinished == 0;
    }

    void completes(CompletableFuture<Void> future) {
        done = future;
    }

    /** Lets other puts go ahead, since whoever waited has gone. */
    void abandon() {
        abandoned = true;
    }
}

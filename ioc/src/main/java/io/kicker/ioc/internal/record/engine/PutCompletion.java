package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.ChannelException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The processing that one put has started, which is complete when each record that it reached has finished. */
final class PutCompletion {
    private final DbRecord origin;
    private boolean hasValue;
    private @Nullable ChannelException failure;
    private int unfinished;
    private boolean abandoned;
    private @Nullable CompletableFuture<Void> done;

    PutCompletion(DbRecord origin) {
        this.origin = origin;
    }

    /** Begins a put, or a request to process. Only a put can fail, since the other has the alarm for an answer. */
    void begin(boolean put) {
        hasValue = put;
    }

    /** A read further down the chain, such as that of a read-back, says nothing of whether the put took effect. */
    void fail(DbRecord record, String cause, boolean write) {
        if (hasValue && failure == null && (write || record == origin)) {
            failure = new ChannelException("the device of " + record + " failed: " + cause);
        }
    }

    void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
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
            ChannelException cause = failure;
            origin.afterUnlock(
                    cause == null ? () -> awaited.complete(null) : () -> awaited.completeExceptionally(cause));
        }
    }

    boolean isComplete() {
        return unfinished == 0;
    }

    /** Whether its last put ended at once and well, and so left nothing behind. */
    boolean isReusable() {
        return unfinished == 0 && failure == null && done == null;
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

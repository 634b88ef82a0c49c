package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.limit.Limit;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Request.Processing;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * One client's puts to one field, with the processing that they start. Its methods take the lock themselves.
 *
 * <p>A plain put to an active record is stored at once, and the record is processed again afterwards. A put with
 * completion is not stored until the record is free, and those that wait are served in order.
 */
public final class FieldWriter implements AutoCloseable {
    /** The most puts with completion that may wait for one record. */
    public static final Limit WAITING = Limit.of("EPICS_KICKER_MAX_WAITING_PUTS", 10_000);

    private final DbRecord record;
    private final RecordField field;

    /** Reused while puts finish at once, so that they allocate nothing. */
    private @Nullable PutCompletion spare;

    private @Nullable PutCompletion awaited;
    private volatile boolean hasWaited;

    /** A put that waits for its turn, or a request to process if it has no value. */
    record Waiter(FieldWriter writer, @Nullable Sample value, Processing processing, CompletableFuture<Void> done) {}

    public FieldWriter(FieldAddress address) {
        record = address.record();
        field = address.field();
    }

    /** As {@link Channel#put}. */
    public CompletionStage<Void> put(Sample value, Request request) {
        if (field instanceof LinkField link) {
            link.change(record, value);
            CompletionStage<Void> processed = request.processing() == Processing.ALWAYS ? process() : Channel.DONE;
            return request.blocks() ? processed : Channel.DONE;
        }
        LockSet held = record.lock();
        try {
            if (request.blocks() && request.processing() != Processing.NEVER) {
                return putAndWait(value, request.processing());
            }
            putAtOnce(value, request.processing());
            return Channel.DONE;
        } finally {
            held.release();
        }
    }

    /** As {@link Channel#process}. */
    public CompletionStage<Void> process() {
        LockSet held = record.lock();
        try {
            return putAndWait(null, Processing.ALWAYS);
        } finally {
            held.release();
        }
    }

    private void putAtOnce(Sample value, Processing processing) {
        checkEnabled(record, field);
        record.put(field, value);
        if (processes(processing) && !record.processor.processForPut()) {
            throw new ChannelException(
                    "the value was stored, but " + record + " failed in processing: " + record.alarm.message());
        }
    }

    /** Whether a put to the field processes its record. It needs the lock. */
    public boolean processes(Processing processing) {
        return field == record.common.proc
                || processing == Processing.ALWAYS
                || (processing == Processing.PASSIVE && field.is(FieldTrait.PROCESSES) && record.isPassive());
    }

    private CompletionStage<Void> putAndWait(@Nullable Sample value, Processing processing) {
        if (isFree(record) && record.waiters == null) {
            PutCompletion unfinished = start(value, processing);
            if (unfinished == null) {
                return Channel.DONE;
            }
            var done = new CompletableFuture<Void>();
            unfinished.completes(done);
            return done;
        }
        ArrayDeque<Waiter> queue = record.waiters == null ? new ArrayDeque<>() : record.waiters;
        if (queue.size() >= record.engine().settings().get(WAITING)) {
            throw new ChannelException(
                    record.engine().settings().describe(WAITING, "puts") + " already wait for " + record);
        }
        var waiter = new Waiter(
                this, value == null ? null : new Sample().copyFrom(value), processing, new CompletableFuture<>());
        hasWaited = true;
        queue.add(waiter);
        record.waiters = queue;
        return waiter.done();
    }

    /** Stores and processes, and gives the processing if that has not finished. */
    private @Nullable PutCompletion start(@Nullable Sample value, Processing processing) {
        checkEnabled(record, value == null ? record.common.proc : field);
        if (value != null) {
            try {
                record.put(field, value);
            } catch (ChannelException refused) {
                // Base processes even then, which is how a faulty CALC shows its alarm at once.
                if (processes(Processing.PASSIVE) && !field.isReadOnly(record)) {
                    record.processor.processForPut();
                }
                throw refused;
            }
            if (!processes(processing)) {
                return null;
            }
        }
        if (spare == null || !spare.isReusable()) {
            spare = new PutCompletion(record);
        }
        PutCompletion completion = spare;
        completion.begin(value != null);
        record.processor.join(completion);
        record.processor.processForPut();
        if (completion.isComplete()) {
            completion.throwIfFailed();
            return null;
        }
        awaited = completion;
        hasWaited = true;
        return completion;
    }

    /** Refuses if DISP would refuse a put now. */
    public void checkEnabled() {
        record.locked(self -> checkEnabled(record, field));
    }

    /** Refuses a put while DISP is set. It needs the lock. */
    static void checkEnabled(DbRecord record, RecordField field) {
        if (record.common.disp.isSet(record) && field != record.common.disp) {
            throw new ChannelException("puts to " + record + " are disabled by its DISP field");
        }
    }

    private static boolean isFree(DbRecord record) {
        return !record.isActive() && !record.processor.isAwaited();
    }

    /** Gives the puts that wait for a record their turn, if it is free. */
    static void wake(DbRecord record) {
        if (record.waiters != null && isFree(record)) {
            record.afterUnlock(() -> record.locked(FieldWriter::serveNext));
        }
    }

    private static void serveNext(DbRecord record) {
        ArrayDeque<Waiter> queue = record.waiters;
        if (queue == null || !isFree(record)) {
            return;
        }
        Waiter waiter = queue.remove();
        record.waiters = null; // so that the end of this processing does not wake the queue a second time
        try {
            PutCompletion unfinished = waiter.writer().start(waiter.value(), waiter.processing());
            if (unfinished == null) {
                record.afterUnlock(() -> waiter.done().complete(null));
            } else {
                unfinished.completes(waiter.done());
            }
        } catch (ChannelException e) {
            record.afterUnlock(() -> waiter.done().completeExceptionally(e));
        } finally {
            if (record.waiters != null) {
                queue.addAll(record.waiters);
            }
            record.waiters = queue.isEmpty() ? null : queue;
            wake(record);
        }
    }

    /** Drops the puts that still wait for their turn, so that none takes effect after its client has gone. */
    @Override
    public void close() {
        if (hasWaited) {
            record.locked(self -> withdraw());
        }
    }

    private void withdraw() {
        if (awaited != null) {
            awaited.abandon();
        }
        ArrayDeque<Waiter> queue = record.waiters;
        if (queue == null) {
            return;
        }
        for (Waiter waiter : queue) {
            if (waiter.writer() == this) {
                var cause = new ChannelException("the channel was closed before " + record + " was free");
                record.afterUnlock(() -> waiter.done().completeExceptionally(cause));
            }
        }
        queue.removeIf(waiter -> waiter.writer() == this);
        record.waiters = queue.isEmpty() ? null : queue;
        wake(record);
    }
}

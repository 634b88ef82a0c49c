package io.kicker.ioc;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** One caller's channel to a {@link PvRecord}. */
final class PvRecordChannel implements Channel {
    static final String RECORD_TYPE = "structure";

    private final PvRecordState record;
    private final Description description;
    private final Listener listener;
    private final Consumer<PvRecordChannel> onClose;
    private final boolean fixedSize;
    private final AtomicBoolean outgrown = new AtomicBoolean();
    private volatile boolean removed;

    PvRecordChannel(PvRecordState record, Protocol protocol, Listener listener, Consumer<PvRecordChannel> onClose) {
        this.record = record;
        this.listener = listener;
        this.onClose = onClose;
        fixedSize = protocol == Protocol.CA;
        description = Description.structure(record.value().type(), record.capacity(), RECORD_TYPE);
    }

    void recordRemoved() {
        removed = true;
        listener.removed();
    }

    @Override
    public Description describe() {
        return description;
    }

    @Override
    public Rights rights() {
        return record.definition().readOnly() ? Rights.READ : Rights.READ_WRITE;
    }

    @Override
    public void read(Sample into) {
        Structure value = record.value();
        if (fixedSize && !fits(value)) {
            throw new ChannelException("the array has outgrown the channel, which now connects again");
        }
        into.setStructure(value, ChangeSet.ALL);
    }

    /** Channel Access tells a client the size only when it connects. Rather than get a part, it is disconnected. */
    private boolean fits(Structure value) {
        int length = PvRecordState.lengthOf(value);
        if (length <= description.capacity()) {
            return true;
        }
        if (!outgrown.getAndSet(true)) {
            record.outgrown(length);
            listener.removed();
        }
        return false;
    }

    @Override
    public CompletionStage<Void> put(Sample value, Request request) {
        requireWritable();
        boolean process = request.processing() != Request.Processing.NEVER;
        CompletionStage<Void> processed = record.put(value.getStructure(), value.changes(), process);
        return request.blocks() ? processed : DONE;
    }

    @Override
    public CompletionStage<Void> process() {
        requireWritable();
        return record.process();
    }

    @Override
    public Subscription monitor(int events, Request request, Subscriber subscriber) {
        return record.subscribe(events, update -> {
            if (!fixedSize || fits(update.getStructure())) {
                subscriber.update(update);
            }
        });
    }

    @Override
    public CompletionStage<Structure> call(Structure argument) {
        UnaryOperator<Structure> procedure = record.definition().procedure();
        if (procedure == null) {
            return Channel.super.call(argument);
        }
        requireWritable();
        try {
            return CompletableFuture.supplyAsync(
                    () -> answer(procedure, argument), record.host().workers());
        } catch (RejectedExecutionException e) {
            throw new ChannelException("too many calls are in progress", e);
        }
    }

    private static Structure answer(UnaryOperator<Structure> procedure, Structure argument) {
        try {
            return procedure.apply(argument);
        } catch (RuntimeException e) {
            throw new ChannelException(e.getMessage() == null ? e.toString() : e.getMessage(), e);
        }
    }

    private void requireWritable() {
        if (removed || !rights().canWrite()) {
            throw new ChannelException(record.definition().name() + (removed ? " has been removed" : " is read-only"));
        }
    }

    @Override
    public void close() {
        onClose.accept(this);
    }
}

package io.kicker.server;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A PV in memory, shared by all who open it. Processing adds one to it, and a call gives its argument back. */
public final class FakePv implements Channel {
    public static final long TIME = 1_700_000_000_123_456_789L;

    public final Sample current = new Sample().setTime(TIME, 5);
    public final List<Listener> listeners = new CopyOnWriteArrayList<>();
    public final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();
    public volatile Rights rights = Rights.READ_WRITE;
    public volatile Metadata metadata = Metadata.NONE;
    public volatile int closes;

    /** What processing and a blocking put return. */
    public volatile CompletionStage<Void> completion = DONE;

    /** While this is set, each blocking put leaves a future of its own in {@link #unfinished} instead. */
    public volatile boolean slow;

    public final Queue<CompletableFuture<Void>> unfinished = new ConcurrentLinkedQueue<>();

    /** A value that it does not take. */
    public volatile @Nullable Object refused;

    private final Description description;
    private Severity unacknowledged = Severity.MAJOR;
    private boolean transients = true;

    public FakePv(Description description, Object value) {
        this.description = description;
        current.setValue(value);
    }

    public static FakePv of(double value) {
        return new FakePv(Description.scalar(ScalarType.DOUBLE, "ai"), value);
    }

    public static FakePv of(Structure value) {
        return new FakePv(Description.structure(value.type(), 1, "structure"), value);
    }

    public synchronized Object value() {
        return current.value();
    }

    public synchronized void post(int events, Consumer<Sample> change) {
        change.accept(current);
        subscribers.forEach(subscriber -> subscriber.update(current.setEvents(events)));
    }

    public void post(double value) {
        post(Events.VALUE, sample -> sample.setDouble(value));
    }

    public void raise(Alarm alarm) {
        post(Events.ALARM, sample -> sample.setAlarm(alarm));
    }

    public void grant(Rights granted) {
        rights = granted;
        listeners.forEach(Listener::rightsChanged);
    }

    @Override
    public Description describe() {
        return description;
    }

    @Override
    public Rights rights() {
        return rights;
    }

    @Override
    public Metadata metadata() {
        return metadata;
    }

    @Override
    public synchronized void read(Sample into) {
        into.copyFrom(current);
    }

    @Override
    public CompletionStage<Void> put(Sample value, Request request) {
        if (value.value().equals(refused)) {
            throw new ChannelException("unlucky");
        }
        post(Events.VALUE, sample -> store(value, sample));
        if (!request.blocks()) {
            return DONE;
        } else if (!slow) {
            return completion;
        }
        var own = new CompletableFuture<Void>();
        unfinished.add(own);
        return own;
    }

    private void store(Sample value, Sample into) {
        switch (description.kind()) {
            case STRUCTURE ->
                into.setStructure(into.getStructure().with(value.getStructure(), value.changes()), value.changes());
            case ENUM -> into.setInteger(ScalarType.USHORT, Conversions.toIndex(value, metadata.choices()));
            case ARRAY ->
                into.setArray(Conversions.toArray(value, (ScalarType) description.type(), description.capacity(), 0));
            default ->
                into.copyFrom(Conversions.toScalar(value, (ScalarType) description.type(), 0)
                        .setAlarm(into.alarm())
                        .setTime(into.epochNanos(), into.userTag()));
        }
    }

    @Override
    public CompletionStage<Void> process() {
        post(Events.VALUE, sample -> sample.setDouble(sample.getDouble() + 1));
        return completion;
    }

    @Override
    public synchronized Subscription monitor(int events, Request request, Subscriber subscriber) {
        Subscriber filtered = sample -> {
            if ((sample.events() & events) != 0) {
                subscriber.update(sample);
            }
        };
        subscribers.add(filtered);
        subscriber.update(current.setEvents(Events.ALL));
        return () -> subscribers.remove(filtered);
    }

    @Override
    public CompletionStage<Structure> call(Structure argument) {
        return CompletableFuture.completedStage(argument);
    }

    @Override
    public synchronized void close() {
        closes = closes + 1;
    }

    @Override
    public Severity unacknowledged() {
        return unacknowledged;
    }

    @Override
    public boolean transientsNeedAcknowledging() {
        return transients;
    }

    @Override
    public void acknowledge(Severity severity) {
        if (!unacknowledged.exceeds(severity)) {
            unacknowledged = Severity.NO_ALARM;
        }
    }

    @Override
    public void setTransientsNeedAcknowledging(boolean needed) {
        transients = needed;
    }
}

package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A PV in memory, shared by all who open it. Processing adds one to it. */
final class Pv implements Channel {
    static final long TIME = 1_700_000_000_123_456_789L;

    final List<Listener> listeners = new CopyOnWriteArrayList<>();
    final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();
    volatile Rights rights = Rights.READ_WRITE;
    volatile Metadata metadata = Metadata.NONE;
    volatile CompletionStage<Void> completion = DONE;

    private final Description description;
    private final Sample current = new Sample().setTime(TIME, 5);

    Pv(Description description, Object value) {
        this.description = description;
        current.setValue(value);
    }

    static Pv of(double value) {
        return new Pv(Description.scalar(ScalarType.DOUBLE, "ai"), value);
    }

    static Pv of(Structure value) {
        return new Pv(Description.structure(value.type(), 1, "structure"), value);
    }

    synchronized Object value() {
        return current.value();
    }

    synchronized void post(int events, Consumer<Sample> change) {
        change.accept(current);
        subscribers.forEach(subscriber -> subscriber.update(current.setEvents(events)));
    }

    void post(double value) {
        post(Events.VALUE, sample -> sample.setDouble(value));
    }

    void grant(Rights granted) {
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
        post(Events.VALUE, sample -> {
            if (value.isStructure()) {
                sample.setStructure(sample.structure().with(value.structure(), value.changes()), value.changes());
            } else {
                sample.copyFrom(value).setAlarm(Alarm.NONE).setTime(TIME, 5);
            }
        });
        return completion;
    }

    @Override
    public CompletionStage<Void> process() {
        post(Events.VALUE, sample -> sample.setDouble(sample.doubleValue() + 1));
        return completion;
    }

    @Override
    public synchronized Subscription monitor(int events, Request request, Subscriber subscriber) {
        subscribers.add(subscriber);
        subscriber.update(current.setEvents(Events.ALL));
        return () -> subscribers.remove(subscriber);
    }

    @Override
    public CompletionStage<Structure> call(Structure argument) {
        return CompletableFuture.completedStage(argument);
    }
}

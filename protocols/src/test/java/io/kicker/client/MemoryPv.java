package io.kicker.client;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.channel.internal.Conversions;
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

/** A PV for Kicker's server. Processing adds one to it, a call gives its argument back, and 13 is refused. */
final class MemoryPv implements Channel {
    static final long TIME = 1_700_000_000_123_456_789L;

    final List<Listener> listeners = new CopyOnWriteArrayList<>();
    final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();
    volatile Rights rights = Rights.READ_WRITE;
    volatile Metadata metadata = Metadata.NONE;
    volatile CompletionStage<Void> completion = DONE;

    private final Description description;
    private final Sample current = new Sample().setTime(TIME, 0);

    MemoryPv(Description description, Object value) {
        this.description = description;
        current.setValue(value);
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
        if (value.value().equals(13.0)) {
            throw new ChannelException("unlucky");
        }
        post(Events.VALUE, sample -> store(value, sample));
        return request.blocks() ? completion : DONE;
    }

    private void store(Sample value, Sample into) {
        switch (description.kind()) {
            case STRUCTURE ->
                into.setStructure(into.structure().with(value.structure(), value.changes()), value.changes());
            case ENUM -> into.setInteger(ScalarType.USHORT, Conversions.toIndex(value, metadata.choices()));
            case ARRAY -> into.setValue(description.type().array().convert(value.value()));
            default -> into.setValue(description.type().convert(value.value()));
        }
    }

    @Override
    public CompletionStage<Void> process() {
        post(Events.VALUE, sample -> sample.setDouble(sample.doubleValue() + 1));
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
}

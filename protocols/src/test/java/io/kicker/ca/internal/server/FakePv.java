package io.kicker.ca.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.channel.internal.Acknowledgeable;
import io.kicker.channel.internal.Conversions;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A PV that a test steers, which all its callers share as their channel. */
final class FakePv implements Channel, Acknowledgeable {
    final Sample value = new Sample();

    /** While this is set, each blocking put leaves a future in {@link #unfinished}. */
    volatile boolean slow;

    final Queue<CompletableFuture<Void>> unfinished = new ArrayDeque<>();
    volatile Metadata metadata = Metadata.NONE;
    volatile Listener listener = Listener.NONE;
    volatile int closes;

    private final Description description;
    private final Map<Subscriber, Integer> subscribers = new LinkedHashMap<>();
    private volatile Rights rights = Rights.READ_WRITE;
    private Severity unacknowledged = Severity.MAJOR;
    private boolean transients = true;

    FakePv(Description description, Object initial) {
        this.description = description;
        value.setValue(initial);
    }

    void setRights(Rights changed) {
        rights = changed;
        listener.rightsChanged();
    }

    synchronized void raise(Alarm alarm) {
        value.setAlarm(alarm);
        post(Events.ALARM);
    }

    synchronized void post(int events) {
        subscribers.forEach((subscriber, mask) -> {
            if ((mask & events) != 0) {
                subscriber.update(value.setEvents(events));
            }
        });
    }

    synchronized int subscribers() {
        return subscribers.size();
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
        into.copyFrom(value);
    }

    @Override
    public synchronized CompletionStage<Void> put(Sample given, Request request) {
        switch (description.kind()) {
            case STRUCTURE ->
                value.setStructure(value.structure().with(given.structure(), given.changes()), given.changes());
            case ENUM -> value.setInteger(ScalarType.USHORT, Conversions.toIndex(given, metadata.choices()));
            case ARRAY ->
                value.setArray(Conversions.toArray(given, (ScalarType) description.type(), description.capacity(), 0));
            default ->
                value.setValue(Conversions.toScalar(given, (ScalarType) description.type(), 0)
                        .value());
        }
        post(Events.VALUE);
        if (!slow || !request.blocks()) {
            return DONE;
        }
        var completion = new CompletableFuture<Void>();
        unfinished.add(completion);
        return completion;
    }

    @Override
    public synchronized Subscription monitor(int events, Request request, Subscriber subscriber) {
        subscribers.put(subscriber, events);
        subscriber.update(value.setEvents(Events.ALL));
        return () -> unsubscribe(subscriber);
    }

    private synchronized void unsubscribe(Subscriber subscriber) {
        subscribers.remove(subscriber);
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

package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Events;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A subscription to one field. Those of a record form a list, so an unwatched record costs nothing. */
public final class FieldSubscription implements Channel.Subscription {
    private final DbRecord record;
    private final RecordField field;
    private final int events;
    private final Consumer<Sample> reader;
    private final Channel.Subscriber subscriber;
    private @Nullable FieldSubscription next;
    private @Nullable FieldSubscription previous;
    private boolean closed;

    private FieldSubscription(
            DbRecord record, RecordField field, int events, Consumer<Sample> reader, Channel.Subscriber subscriber) {
        this.record = record;
        this.field = field;
        this.events = events;
        this.reader = reader;
        this.subscriber = subscriber;
    }

    /**
     * Subscribes as {@link Channel#monitor} does. It takes the lock itself.
     *
     * @param reader fills in the value in the form that the subscriber expects, under the lock
     */
    public static FieldSubscription start(
            DbRecord record, RecordField field, int events, Consumer<Sample> reader, Channel.Subscriber subscriber) {
        var watch = new FieldSubscription(record, field, events, reader, subscriber);
        LockSet held = record.lock();
        try {
            watch.next = record.watches;
            if (record.watches != null) {
                record.watches.previous = watch;
            }
            record.watches = watch;
            watch.deliver(Events.ALL);
        } finally {
            held.release();
        }
        return watch;
    }

    static void post(DbRecord record, @Nullable RecordField field, int events) {
        for (FieldSubscription watch = record.watches; watch != null; watch = watch.next) {
            if ((field == null || field == watch.field) && (events & watch.events) != 0 && !watch.closed) {
                watch.deliver(events & watch.events);
            }
        }
    }

    private void deliver(int causes) {
        Sample sample = record.lockSet.update();
        try {
            reader.accept(sample);
            record.readStatus(sample);
            subscriber.update(sample.setEvents(causes));
        } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger(FieldSubscription.class).warn("A subscriber to {}.{} failed", record, field, e);
        }
        sample.clear();
    }

    @Override
    public void close() {
        LockSet held = record.lock();
        try {
            if (!closed) {
                closed = true;
                unlink();
            }
        } finally {
            held.release();
        }
    }

    /** Keeps its own {@code next}, so that a post in which a subscriber closes its watch can go on. */
    private void unlink() {
        if (previous == null) {
            record.watches = next;
        } else {
            previous.next = next;
        }
        if (next != null) {
            next.previous = previous;
        }
    }
}

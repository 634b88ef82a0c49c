package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Events;
import java.util.ArrayList;
import java.util.List;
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
            FieldAddress address, int events, Consumer<Sample> reader, Channel.Subscriber subscriber) {
        record = address.record();
        field = address.field();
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
            FieldAddress address, int events, Consumer<Sample> reader, Channel.Subscriber subscriber) {
        var subscription = new FieldSubscription(address, events, reader, subscriber);
        subscription.record.locked(record -> {
            subscription.next = record.subscriptions;
            if (record.subscriptions != null) {
                record.subscriptions.previous = subscription;
            }
            record.subscriptions = subscription;
            subscription.deliver(Events.ALL);
        });
        return subscription;
    }

    static void post(DbRecord record, @Nullable RecordField field, int events) {
        for (FieldSubscription subscription = record.subscriptions;
                subscription != null;
                subscription = subscription.next) {
            if ((field == null || field == subscription.field)
                    && (events & subscription.events) != 0
                    && !subscription.closed) {
                subscription.deliver(events & subscription.events);
            }
        }
    }

    static List<String> describeAll(DbRecord record) {
        var lines = new ArrayList<String>();
        for (FieldSubscription each = record.subscriptions; each != null; each = each.next) {
            lines.add(each.field + " {" + each.word(Events.VALUE, " VALUE") + each.word(Events.ARCHIVE, " LOG")
                    + each.word(Events.ALARM, " ALARM") + each.word(Events.PROPERTY, " PROPERTY") + " }");
        }
        return lines;
    }

    private String word(int event, String name) {
        return (events & event) == 0 ? "" : name;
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
        record.locked(self -> {
            if (!closed) {
                closed = true;
                unlink();
            }
        });
    }

    /** Keeps its own {@code next}, so that a post in which a subscriber closes its subscription can go on. */
    private void unlink() {
        if (previous == null) {
            record.subscriptions = next;
        } else {
            previous.next = next;
        }
        if (next != null) {
            next.previous = previous;
        }
    }
}

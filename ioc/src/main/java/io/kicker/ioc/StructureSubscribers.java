package io.kicker.ioc;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The subscribers of one structure. Its owner's lock guards it. */
final class StructureSubscribers {
    private final StructureType type;
    private final ChangeSet alarm;
    private final ChangeSet properties;
    private final List<Entry> entries = new CopyOnWriteArrayList<>();

    private static final class Entry {
        final int events;
        final Channel.Subscriber subscriber;

        Entry(int events, Channel.Subscriber subscriber) {
            this.events = events;
            this.subscriber = subscriber;
        }
    }

    StructureSubscribers(StructureType type) {
        this.type = type;
        alarm = leavesOf("alarm");
        properties = leavesOf("display", "control", "valueAlarm", "value.choices");
    }

    private ChangeSet leavesOf(String... paths) {
        return ChangeSet.of(
                        type,
                        Stream.of(paths).filter(path -> type.find(path) != null).toArray(String[]::new))
                .leaves(type);
    }

    /** Sends the present value, and returns what ends the subscription. */
    Runnable add(int events, Channel.Subscriber subscriber, Structure present) {
        var entry = new Entry(events, subscriber);
        entries.add(entry);
        subscriber.update(new Sample().setStructure(present, ChangeSet.ALL));
        return () -> entries.remove(entry);
    }

    void post(Structure value, ChangeSet changes) {
        if (entries.isEmpty() || changes.isEmpty()) {
            return;
        }
        ChangeSet leaves = changes.leaves(type);
        int events = Events.VALUE
                | Events.ARCHIVE
                | (leaves.and(alarm).isEmpty() ? 0 : Events.ALARM)
                | (leaves.and(properties).isEmpty() ? 0 : Events.PROPERTY);
        Sample update = new Sample().setStructure(value, changes).setEvents(events);
        for (Entry entry : entries) {
            if ((entry.events & events) != 0) {
                entry.subscriber.update(update);
            }
        }
    }
}

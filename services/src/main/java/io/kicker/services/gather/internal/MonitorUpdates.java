package io.kicker.services.gather.internal;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Structure;
import org.jspecify.annotations.Nullable;

/** Sends a monitor's subscriber what has changed in a gather's value. */
final class MonitorUpdates {
    private final int events;
    private final Channel.Subscriber subscriber;
    private @Nullable Structure sent;
    private boolean closed;

    MonitorUpdates(int events, Channel.Subscriber subscriber) {
        this.events = events;
        this.subscriber = subscriber;
    }

    synchronized void send(Structure value) {
        ChangeSet changes = ChangeSet.ALL;
        int happened = Events.ALL;
        if (sent != null) {
            if (ChangeSet.between(sent, value.with("timeStamp", sent.get("timeStamp")))
                    .isEmpty()) {
                return;
            }
            changes = ChangeSet.between(sent, value);
            boolean alarmed = changes.touches(value.type(), "alarm") || changes.touches(value.type(), "severity");
            happened = Events.VALUE
                    | Events.ARCHIVE
                    | (alarmed ? Events.ALARM : 0)
                    | (changes.touches(value.type(), "display") ? Events.PROPERTY : 0);
        }
        if (!closed && (happened & events) != 0) {
            sent = value;
            subscriber.update(new Sample().setStructure(value, changes).setEvents(happened));
        }
    }

    synchronized void close() {
        closed = true;
    }
}

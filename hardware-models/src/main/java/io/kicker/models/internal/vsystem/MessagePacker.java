package io.kicker.models.internal.vsystem;

import io.kicker.models.internal.vsystem.Stations.Station;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A process that prepares items one by one and packs them into network messages. A message leaves when the next item
 * does not fit, or when the process has had nothing to do for the holding time. Only an item that is larger than a
 * message is split.
 */
final class MessagePacker {
    /** DECnet's flow control. No published test reaches it; it keeps a slow wire's queue short. */
    private static final int MAX_UNDELIVERED = 32;

    private final Stations stations;
    private final End from;
    private final End to;
    private final boolean packed;
    private final double holdSeconds;
    private final ArrayDeque<Item> items = new ArrayDeque<>();
    private Message open = new Message();
    private int undelivered;
    private boolean working;
    private double lastSent;

    /** A station, and the CPU time that each item costs it. */
    record End(Station station, double secondsPerItem) {}

    private static final class Item {
        final Runnable arrived;
        int unpacked;
        boolean prepared;

        Item(int bytes, Runnable arrived) {
            this.arrived = arrived;
            unpacked = bytes;
        }
    }

    private static final class Message {
        final List<Runnable> arrivals = new ArrayList<>();
        int bytes;
        boolean due;

        boolean isEmpty() {
            return bytes == 0 && arrivals.isEmpty();
        }
    }

    MessagePacker(Stations stations, End from, End to, boolean packed, double holdSeconds) {
        this.stations = stations;
        this.from = from;
        this.to = to;
        this.packed = packed;
        this.holdSeconds = holdSeconds;
    }

    void post(int bytes, Runnable arrived) {
        items.add(new Item(bytes, arrived));
        work();
    }

    /** When the sender last finished with a message. */
    double lastSent() {
        return lastSent;
    }

    void close() {
        for (Item item = items.poll(); item != null; item = items.poll()) {
            item.arrived.run();
        }
        work();
    }

    private void work() {
        while (!working && undelivered < MAX_UNDELIVERED) {
            Item item = items.peek();
            if (!open.isEmpty() && mustLeave(item)) {
                send();
            } else if (item == null) {
                return;
            } else if (item.prepared) {
                pack(item);
            } else {
                item.prepared = true;
                working = true;
                from.station().compute(from.secondsPerItem(), this::resume);
            }
        }
    }

    private boolean mustLeave(@Nullable Item next) {
        if (!packed || open.due) {
            return true;
        }
        return next == null ? holdSeconds == 0 : next.unpacked > stations.payloadBytes - open.bytes;
    }

    private void pack(Item item) {
        Message message = open;
        if (message.isEmpty() && holdSeconds > 0) {
            stations.simulation.after(holdSeconds, () -> {
                message.due = true;
                work();
            });
        }
        int bytes = Math.min(item.unpacked, stations.payloadBytes);
        message.bytes += bytes;
        item.unpacked -= bytes;
        if (item.unpacked == 0) {
            message.arrivals.add(items.remove().arrived);
        }
    }

    private void send() {
        Message message = open;
        open = new Message();
        working = true;
        undelivered++;
        from.station().send(() -> {
            lastSent = stations.simulation.now();
            stations.transmit(message.bytes, () -> receive(message));
            resume();
        });
    }

    private void receive(Message message) {
        to.station().receive(message.arrivals.size() * to.secondsPerItem(), () -> {
            undelivered--;
            message.arrivals.forEach(Runnable::run);
            work();
        });
    }

    private void resume() {
        working = false;
        work();
    }
}

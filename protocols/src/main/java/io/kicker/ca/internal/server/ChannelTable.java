package io.kicker.ca.internal.server;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A circuit's channels, by server id. Ids count upwards, so a late request cannot reach the successor of a removed
 * channel, and those whose slot is taken are skipped, so a look-up is one array access.
 */
final class ChannelTable {
    private @Nullable CaServerChannel[] slots = new CaServerChannel[16];
    private int size;
    private long next;

    @Nullable
    CaServerChannel get(int id) {
        CaServerChannel served = slots[id & (slots.length - 1)];
        return served != null && served.serverId() == id ? served : null;
    }

    boolean wasIssued(int id) {
        return Integer.toUnsignedLong(id) < next;
    }

    /** The id that the next channel to be added must have. */
    int nextId() {
        if (2 * size >= slots.length) {
            var larger = new CaServerChannel[2 * slots.length];
            forEach(served -> larger[served.serverId() & (larger.length - 1)] = served);
            slots = larger;
        }
        while (slots[(int) next & (slots.length - 1)] != null) {
            next++;
        }
        return (int) next++;
    }

    void add(CaServerChannel served) {
        slots[served.serverId() & (slots.length - 1)] = served;
        size++;
    }

    void remove(CaServerChannel served) {
        slots[served.serverId() & (slots.length - 1)] = null;
        size--;
    }

    int size() {
        return size;
    }

    /** Hands over every channel, and then holds none: timers keep a closed circuit reachable for a while. */
    void drain(Consumer<CaServerChannel> action) {
        forEach(action);
        Arrays.fill(slots, null);
        size = 0;
    }

    void forEach(Consumer<CaServerChannel> action) {
        for (CaServerChannel served : slots) {
            if (served != null) {
                action.accept(served);
            }
        }
    }
}

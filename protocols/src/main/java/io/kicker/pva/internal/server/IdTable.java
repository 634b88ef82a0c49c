package io.kicker.pva.internal.server;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A map from the protocol's ids, with no boxing. Netty's own is not used because it does not scatter its keys: with
 * consecutive ids, each removal walks the whole table.
 */
final class IdTable<T> {
    private static final int GOLDEN_RATIO = 0x9e3779b9;
    private static final int SMALLEST = 16;

    /** Keeps a client from choosing ids that collide. */
    private final int seed = ThreadLocalRandom.current().nextInt();

    private int[] ids = new int[SMALLEST];
    private @Nullable Object[] values = new Object[SMALLEST];
    private int size;

    int size() {
        return size;
    }

    @Nullable
    T get(int id) {
        return valueAt(slotOf(id));
    }

    void put(int id, T value) {
        if (2 * size >= ids.length) {
            grow();
        }
        int slot = slotOf(id);
        size += values[slot] == null ? 1 : 0;
        ids[slot] = id;
        values[slot] = value;
    }

    void remove(int id) {
        int gap = slotOf(id);
        if (values[gap] == null) {
            return;
        }
        int mask = ids.length - 1;
        for (int slot = (gap + 1) & mask; values[slot] != null; slot = (slot + 1) & mask) {
            if (((slot - home(ids[slot])) & mask) >= ((slot - gap) & mask)) {
                ids[gap] = ids[slot];
                values[gap] = values[slot];
                gap = slot;
            }
        }
        values[gap] = null;
        size--;
    }

    /** Takes out every value, and hands it over. */
    void drain(Consumer<T> action) {
        for (int slot = 0; slot < values.length; slot++) {
            T value = valueAt(slot);
            if (value != null) {
                values[slot] = null;
                action.accept(value);
            }
        }
        size = 0;
    }

    private int home(int id) {
        return ((id ^ seed) * GOLDEN_RATIO) >>> (Integer.numberOfLeadingZeros(ids.length) + 1);
    }

    /** The slot that holds an id, or else the free one where it belongs. */
    private int slotOf(int id) {
        int slot = home(id);
        while (values[slot] != null && ids[slot] != id) {
            slot = (slot + 1) & (ids.length - 1);
        }
        return slot;
    }

    @SuppressWarnings("unchecked") // only put stores values
    private @Nullable T valueAt(int slot) {
        return (T) values[slot];
    }

    private void grow() {
        int[] oldIds = ids;
        @Nullable Object[] oldValues = values;
        ids = new int[2 * oldIds.length];
        values = new Object[ids.length];
        for (int i = 0; i < oldIds.length; i++) {
            if (oldValues[i] != null) {
                int slot = slotOf(oldIds[i]);
                ids[slot] = oldIds[i];
                values[slot] = oldValues[i];
            }
        }
    }
}

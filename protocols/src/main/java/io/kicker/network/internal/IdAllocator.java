package io.kicker.network.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives out positive numbers and finds things by them, without allocating. A number is not given out again until two
 * thousand million others have been, so a late reply is never taken for another's.
 */
public final class IdAllocator<T> {
    private int[] ids = new int[8];
    private @Nullable Object[] entries = new Object[8];
    private int size;
    private int last;
    private boolean wrapped;

    public int add(T entry) {
        if (2 * ++size > ids.length) {
            grow();
        }
        do {
            wrapped |= last == Integer.MAX_VALUE;
            last = last == Integer.MAX_VALUE ? 1 : last + 1;
        } while (ids[slot(last)] != 0);
        ids[slot(last)] = last;
        entries[slot(last)] = entry;
        return last;
    }

    @SuppressWarnings("unchecked") // only add stores entries
    public @Nullable T get(int id) {
        return ids[slot(id)] == id ? (T) entries[slot(id)] : null;
    }

    public @Nullable T remove(int id) {
        T entry = get(id);
        if (entry != null) {
            ids[slot(id)] = 0;
            entries[slot(id)] = null;
            size--;
        }
        return entry;
    }

    public int size() {
        return size;
    }

    /** Whether a number has ever been given out. */
    public boolean wasIssued(int id) {
        return id > 0 && (wrapped || id <= last);
    }

    /** A copy of the entries. */
    public List<T> entries() {
        var all = new ArrayList<T>(size);
        for (int id : ids) {
            T entry = id == 0 ? null : get(id);
            if (entry != null) {
                all.add(entry);
            }
        }
        return all;
    }

    /** Hands over every entry, and then holds none: timers keep a closed circuit reachable for a while. */
    public void drain(Consumer<T> action) {
        List<T> all = entries();
        Arrays.fill(ids, 0);
        Arrays.fill(entries, null);
        size = 0;
        all.forEach(action);
    }

    private int slot(int id) {
        return id & (ids.length - 1);
    }

    private void grow() {
        int[] oldIds = ids;
        @Nullable Object[] oldEntries = entries;
        ids = new int[2 * oldIds.length];
        entries = new Object[ids.length];
        for (int i = 0; i < oldIds.length; i++) {
            if (oldIds[i] != 0) {
                ids[slot(oldIds[i])] = oldIds[i];
                entries[slot(oldIds[i])] = oldEntries[i];
            }
        }
    }
}

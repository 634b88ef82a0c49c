package io.kicker.pva.internal.server;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds things by ids that the client chooses, with no object for each entry. Netty's map is not used because, with
 * consecutive ids, each removal from it walks the whole table.
 */
final class IdTable<T extends IdTable.Entry> {
    private static final int FEWEST_BITS = 4;

    /** Keeps a client from choosing ids that collide. */
    private final int multiplier = ThreadLocalRandom.current().nextInt() | 1;

    private int bits = FEWEST_BITS;
    private @Nullable Entry[] buckets = new Entry[1 << bits];
    private int size;

    /** Something with an id, which can be in one table. */
    abstract static class Entry {
        final int id;
        private @Nullable Entry next;

        Entry(int id) {
            this.id = id;
        }
    }

    int size() {
        return size;
    }

    @Nullable
    T get(int id) {
        for (Entry entry = buckets[bucketOf(id)]; entry != null; entry = entry.next) {
            if (entry.id == id) {
                return cast(entry);
            }
        }
        return null;
    }

    /** Adds an entry whose id is not in the table. */
    void add(T entry) {
        if (2 * size >= buckets.length) {
            @Nullable Entry[] smaller = buckets;
            buckets = new Entry[1 << ++bits];
            for (Entry first : smaller) {
                for (Entry moved = first; moved != null; ) {
                    Entry next = moved.next;
                    link(moved);
                    moved = next;
                }
            }
        }
        link(entry);
        size++;
    }

    /** Removes an entry that is in the table. */
    void remove(Entry removed) {
        int bucket = bucketOf(removed.id);
        Entry before = null;
        for (Entry entry = buckets[bucket]; entry != null && entry.id != removed.id; entry = entry.next) {
            before = entry;
        }
        if (before == null) {
            buckets[bucket] = removed.next;
        } else {
            before.next = removed.next;
        }
        removed.next = null;
        size--;
    }

    /** Only the high bits are scattered. Nearby ids stay neighbours, so that a batch walks memory in order. */
    private int bucketOf(int id) {
        return (id + (((id >>> bits) * multiplier) >>> (Integer.SIZE - bits))) & (buckets.length - 1);
    }

    private void link(Entry entry) {
        int bucket = bucketOf(entry.id);
        entry.next = buckets[bucket];
        buckets[bucket] = entry;
    }

    @SuppressWarnings("unchecked") // only add brings in entries
    private T cast(Entry entry) {
        return (T) entry;
    }
}

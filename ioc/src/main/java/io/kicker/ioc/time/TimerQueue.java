package io.kicker.ioc.time;

import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Tasks in the order in which they are due. Any thread may use it. */
final class TimerQueue {
    private final TreeSet<Entry> entries = new TreeSet<>();
    private long added;

    /** Not a record, whose first {@code equals} would take the JVM some milliseconds, in the middle of a scan. */
    static final class Entry implements Comparable<Entry> {
        private final long deadline;
        private final long sequence;
        private final Runnable task;

        private Entry(long deadline, long sequence, Runnable task) {
            this.deadline = deadline;
            this.sequence = sequence;
            this.task = task;
        }

        long deadline() {
            return deadline;
        }

        Runnable task() {
            return task;
        }

        @Override
        public int compareTo(Entry other) {
            // Times may wrap around, so only their difference has a meaning.
            int order = Long.signum(deadline - other.deadline);
            return order != 0 ? order : Long.compare(sequence, other.sequence);
        }
    }

    synchronized Entry add(long deadline, Runnable task) {
        var entry = new Entry(deadline, added++, task);
        entries.add(entry);
        return entry;
    }

    synchronized @Nullable Entry first() {
        return entries.isEmpty() ? null : entries.first();
    }

    synchronized boolean remove(Entry entry) {
        return entries.remove(entry);
    }
}

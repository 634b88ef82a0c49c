package io.kicker.ioc.internal.record.engine;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The records that one period or event processes, by phase and then in the order of their joining. */
final class ScanList {
    private final Map<DbRecord, Integer> phases = new LinkedHashMap<>();
    private DbRecord @Nullable [] inOrder;
    private int waitingPosts;

    /** Whether a post has ever been dropped. */
    final AtomicBoolean overflowed = new AtomicBoolean();

    /** Counts a post of its event until {@link #finishPost}, unless so many wait already. */
    synchronized boolean admitPost(int most) {
        if (waitingPosts >= most) {
            return false;
        }
        waitingPosts++;
        return true;
    }

    synchronized void finishPost() {
        waitingPosts--;
    }

    synchronized void add(DbRecord record, int phase) {
        phases.put(record, phase);
        inOrder = null;
    }

    synchronized void remove(DbRecord record) {
        phases.remove(record);
        inOrder = null;
    }

    synchronized boolean isEmpty() {
        return phases.isEmpty();
    }

    /** The members at this moment, in an array that nobody changes. */
    synchronized DbRecord[] members() {
        if (inOrder == null) {
            inOrder = phases.entrySet().stream()
                    .sorted(Comparator.comparingInt(Map.Entry::getValue))
                    .map(Map.Entry::getKey)
                    .toArray(DbRecord[]::new);
        }
        return inOrder;
    }
}

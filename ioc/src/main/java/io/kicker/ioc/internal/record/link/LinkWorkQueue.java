package io.kicker.ioc.internal.record.link;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Carries work out from under one record's lock, so that it may take another's. Jobs start in order, and never two at
 * once. When too many wait, the newest replaces the one before, so the last value always arrives.
 */
final class LinkWorkQueue {
    /** The most jobs that wait, and also the most that have started and not finished. */
    static final int ROOM = 16;

    private final ArrayDeque<Job> waiting = new ArrayDeque<>(1);
    private final Executor outsideLocks;
    private int unfinished;
    private boolean draining;

    private record Job(Supplier<CompletionStage<?>> start, boolean awaited) {}

    LinkWorkQueue(Executor outsideLocks) {
        this.outsideLocks = outsideLocks;
    }

    /**
     * Adds a job, which must not throw.
     *
     * @param awaited whether a record waits for the job, which is then never replaced
     * @return whether it replaced another
     */
    boolean add(Supplier<CompletionStage<?>> start, boolean awaited) {
        boolean replaces;
        synchronized (this) {
            replaces = waiting.size() >= ROOM && !waiting.getLast().awaited();
            if (replaces) {
                waiting.removeLast();
            }
            waiting.add(new Job(start, awaited));
        }
        wake();
        return replaces;
    }

    private void wake() {
        synchronized (this) {
            if (draining || waiting.isEmpty() || unfinished >= ROOM) {
                return;
            }
            draining = true;
        }
        outsideLocks.execute(this::drain);
    }

    /** Leaves jobs that come meanwhile for the next turn, since records that process each other would keep it busy for ever. */
    private void drain() {
        try {
            for (Job job : take()) {
                job.start().get().whenComplete((result, failure) -> finished());
            }
        } finally {
            synchronized (this) {
                draining = false;
            }
            wake();
        }
    }

    private synchronized List<Job> take() {
        List<Job> turn = new ArrayList<>(waiting.size());
        for (; unfinished < ROOM && !waiting.isEmpty(); unfinished++) {
            turn.add(waiting.remove());
        }
        return turn;
    }

    private void finished() {
        synchronized (this) {
            unfinished--;
        }
        wake();
    }
}

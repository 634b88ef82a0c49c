package io.kicker.ioc.internal.record.detector;

import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.time.Clock;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/**
 * Carries changes to records, in their order and outside any lock. Its monitor guards all the detectors of an IOC, and
 * is taken after a record's lock.
 */
final class Callbacks {
    private final Engine engine;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private boolean delivering;

    Callbacks(Engine engine) {
        this.engine = engine;
    }

    synchronized void add(Runnable callback) {
        waiting.add(callback);
        if (!delivering) {
            delivering = true;
            after(0, this::deliver);
        }
    }

    /** Runs the waiting callbacks. Later ones get another turn, so that a stream of puts cannot keep the thread. */
    private void deliver() {
        List<Runnable> turn;
        synchronized (this) {
            turn = List.copyOf(waiting);
            waiting.clear();
        }
        try {
            turn.forEach(Runnable::run);
        } finally {
            synchronized (this) {
                delivering = !waiting.isEmpty();
                if (delivering) {
                    after(0, this::deliver);
                }
            }
        }
    }

    Clock clock() {
        return engine.clock();
    }

    Clock.Timer after(double seconds, Runnable task) {
        return engine.after(engine.threads().named("detectors"), seconds, task);
    }
}

package io.kicker.ioc.internal.record.engine;

import io.kicker.ioc.time.Clock;
import java.util.ArrayDeque;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * The tasks that one thread has put off until it holds no lock. A task may add more, so they run in a loop rather than
 * within each other; and records can trigger each other for ever, or set off any amount of work, so a thread of its own takes over after a while.
 */
final class DeferredTasks {
    private static final int MOST_AT_ONCE = 1000;
    private static final double PAUSE_SECONDS = 1e-3;

    /** The time is looked at after this many tasks, so a short chain always ends where it began. */
    private static final int BATCH = 50;

    private static final long LONGEST_NANOS = 1_000_000;

    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private boolean running;

    void run(List<Runnable> more, Engine engine) {
        tasks.addAll(more);
        if (running) {
            return;
        }
        running = true;
        try {
            runBatch();
            if (!tasks.isEmpty()) {
                runForAWhile(engine.clock());
            }
        } finally {
            running = false;
        }
        if (!tasks.isEmpty()) {
            List<Runnable> rest = List.copyOf(tasks);
            tasks.clear();
            engine.after(engine.threads().named("deferred"), PAUSE_SECONDS, () -> engine.runDeferred(rest));
        }
    }

    private void runForAWhile(Clock clock) {
        long end = clock.nanoTime() + LONGEST_NANOS;
        for (int done = BATCH; done < MOST_AT_ONCE && !tasks.isEmpty() && clock.nanoTime() - end < 0; done += BATCH) {
            runBatch();
        }
    }

    private void runBatch() {
        for (int count = 0; count < BATCH && !tasks.isEmpty(); count++) {
            attempt(tasks.remove());
        }
    }

    private static void attempt(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger(DeferredTasks.class).error("A task that followed processing failed", e);
        }
    }
}

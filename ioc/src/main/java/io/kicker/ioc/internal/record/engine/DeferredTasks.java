package io.kicker.ioc.internal.record.engine;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * The tasks that one thread has put off until it holds no lock. A task may add more, so they run in a loop rather than
 * within each other; and records can trigger each other for ever, so the clock takes over after a while.
 */
final class DeferredTasks {
    private static final int MOST_AT_ONCE = 1000;
    private static final Duration PAUSE = Duration.ofMillis(1);

    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private boolean running;

    void run(List<Runnable> more, Engine engine) {
        tasks.addAll(more);
        if (running) {
            return;
        }
        running = true;
        try {
            for (int count = 0; count < MOST_AT_ONCE && !tasks.isEmpty(); count++) {
                attempt(tasks.remove());
            }
        } finally {
            running = false;
        }
        if (!tasks.isEmpty()) {
            List<Runnable> rest = List.copyOf(tasks);
            tasks.clear();
            engine.clock().schedule(PAUSE, () -> {
                if (!engine.isClosed()) {
                    engine.runDeferred(rest);
                }
            });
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

package io.kicker.testing;

import io.kicker.ioc.time.Clock;
import io.kicker.ioc.time.ManualClock;
import io.kicker.ioc.time.SystemClock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A manual clock that keeps in step with an IOC's other threads. Time does not move past a task until the work that
 * it handed to them has ended, and a task that is due already runs without waiting for the test.
 */
final class TestClock implements Clock, AutoCloseable {
    private final ManualClock time;
    private final SystemClock background = new SystemClock();
    private final AtomicBoolean tasksBeingRun = new AtomicBoolean(true);
    private volatile Runnable afterEachTask = () -> {};

    TestClock(Instant start) {
        time = new ManualClock(start);
    }

    /** Until this is called nothing runs in the background, so an IOC that fails to start leaves no thread. */
    void start(Runnable awaitOtherThreads) {
        afterEachTask = awaitOtherThreads;
        tasksBeingRun.set(false);
    }

    @Override
    public long epochNanos() {
        return time.epochNanos();
    }

    @Override
    public long nanoTime() {
        return time.nanoTime();
    }

    @Override
    public Timer scheduleAt(long deadline, Runnable task) {
        Timer timer = time.scheduleAt(deadline, () -> {
            task.run();
            afterEachTask.run();
        });
        if (deadline - time.nanoTime() <= 0 && !tasksBeingRun.getAndSet(true)) {
            background.schedule(Duration.ZERO, () -> {
                tasksBeingRun.set(false);
                time.advance(Duration.ZERO);
            });
        }
        return timer;
    }

    void advance(Duration amount) {
        time.advance(amount);
    }

    @Override
    public void close() {
        afterEachTask = () -> {};
        background.close();
    }
}

package io.kicker.ioc.time;

import io.kicker.network.shared.VitalThread;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Real time. Its tasks run on one thread, which starts with the first of them and ends with {@link #close}. So do those
 * of each clock that {@link #onThread} gives.
 */
public final class SystemClock implements Clock, AutoCloseable {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition earlierTask = lock.newCondition();
    private final TimerQueue agenda = new TimerQueue();
    private final Map<String, SystemClock> others = new HashMap<>();
    private final String threadName;
    private final Pace pace;
    private boolean started;
    private boolean closed;

    public SystemClock() {
        this(1);
    }

    /** A clock that runs some times as fast as real time. Its time of day starts at the real one. */
    public SystemClock(double speed) {
        this("clock", Pace.of(speed));
    }

    private SystemClock(String threadName, Pace pace) {
        this.pace = pace;
        this.threadName = threadName;
    }

    @Override
    public long epochNanos() {
        return pace.epochNanos();
    }

    @Override
    public long nanoTime() {
        return pace.nanoTime();
    }

    @Override
    public Timer scheduleAt(long deadline, Runnable task) {
        lock.lock();
        try {
            if (closed) {
                return () -> {};
            }
            TimerQueue.Entry entry = agenda.add(deadline, task);
            if (!started) {
                started = true;
                new VitalThread(this::runTasks, "kicker-" + threadName).start();
            } else if (entry.equals(agenda.first())) {
                earlierTask.signal();
            }
            return () -> agenda.remove(entry);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Clock onThread(String name) {
        lock.lock();
        try {
            return closed ? this : others.computeIfAbsent(name, key -> new SystemClock(name, pace));
        } finally {
            lock.unlock();
        }
    }

    private void runTasks() {
        for (Runnable task = awaitTask(); task != null; task = awaitTask()) {
            try {
                task.run();
            } catch (OutOfMemoryError e) {
                // The task may have been a scan that has now lost its next turn. The process decides whether to go on.
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
            } catch (RuntimeException | Error e) {
                LoggerFactory.getLogger(SystemClock.class).error("A timed task failed", e);
            }
        }
    }

    private @Nullable Runnable awaitTask() {
        lock.lock();
        try {
            while (!closed) {
                TimerQueue.Entry next = agenda.first();
                long wait = next == null ? Long.MAX_VALUE : next.deadline() - nanoTime();
                if (wait > 0) {
                    pause(pace.realNanos(wait));
                } else if (next != null && agenda.remove(next)) {
                    return next.task();
                }
            }
            return null;
        } finally {
            lock.unlock();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // the caller loops
    private void pause(long nanos) {
        try {
            earlierTask.awaitNanos(nanos);
        } catch (InterruptedException e) {
            // Only close() ends this thread: an interrupt that a task left behind must not stop every timer.
        }
    }

    /** Drops the tasks that have not begun. */
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            others.values().forEach(SystemClock::close);
            earlierTask.signal();
        } finally {
            lock.unlock();
        }
    }
}

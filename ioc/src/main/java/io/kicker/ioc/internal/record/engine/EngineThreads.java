package io.kicker.ioc.internal.record.engine;

import io.kicker.ioc.time.Clock;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads on which a database's timed work runs, each as a clock. One starts when it is first asked for. If the
 * database's clock runs everything in one order, they are all that clock.
 */
public final class EngineThreads {
    /** The choices of PRIO, as they appear in the names of threads. */
    public static final List<String> PRIORITIES = List.of("low", "medium", "high");

    private static final List<String> CALLBACKS = List.of("callback-low", "callback-medium", "callback-high");

    private final Clock clock;
    private final Map<String, Clock> inUse = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // each database has its own
    private final ThreadLocal<Boolean> keepingTime = new ThreadLocal<>();

    EngineThreads(Clock clock) {
        this.clock = clock;
    }

    /** A thread for work that has no deadline. */
    public Clock named(String name) {
        Clock thread = inUse.get(name);
        return thread == null ? inUse.computeIfAbsent(name, clock::onThread) : thread;
    }

    /** The thread of a periodic scan. */
    Clock scans(long periodNanos) {
        return timekeeper("scan-"
                + BigDecimal.valueOf(periodNanos, 9).stripTrailingZeros().toPlainString());
    }

    /** The thread of the events and delays of records that have this PRIO. */
    Clock callbacks(int priority) {
        return timekeeper(CALLBACKS.get(priority));
    }

    private Clock timekeeper(String name) {
        Clock known = inUse.get(name);
        if (known != null) {
            return known;
        }
        Clock thread = named(name);
        if (!thread.equals(clock)) {
            thread.schedule(Duration.ZERO, () -> keepingTime.set(true));
        }
        return thread;
    }

    /** Whether the caller's thread runs scans or delays, and so should wait for no lock but its own records'. */
    public boolean isKeepingTime() {
        return keepingTime.get() != null;
    }

    /** Has a thread run a task soon. If there are no separate threads, it runs now, so the caller must hold no lock. */
    public void handOver(Clock thread, Runnable task) {
        if (thread.equals(clock)) {
            task.run();
        } else {
            thread.scheduleAt(thread.nanoTime(), task);
        }
    }

    /** Runs a task once the clock's own thread and each that is in use have got to it. */
    public void afterAll(Runnable task) {
        List<Clock> threads = List.copyOf(inUse.values());
        var left = new AtomicInteger(threads.size() + 1);
        Runnable arrive = () -> {
            if (left.decrementAndGet() == 0) {
                task.run();
            }
        };
        clock.schedule(Duration.ZERO, arrive);
        threads.forEach(thread -> thread.schedule(Duration.ZERO, arrive));
    }
}

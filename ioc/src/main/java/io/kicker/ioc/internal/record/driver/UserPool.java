package io.kicker.ioc.internal.record.driver;

import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.limit.Limit;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The threads for one kind of call to users' code. There are few while calls keep ending, since more would only queue
 * inside a driver, with their time-outs running. When all are stuck and others wait, their number doubles.
 */
final class UserPool {
    static final Limit MOST_THREADS = Limit.of("EPICS_KICKER_MAX_DRIVER_THREADS", 1024, 32_768);

    private static final int USUAL_THREADS = 32;
    private static final double STUCK_SECONDS = 0.25;

    private final Engine engine;
    private final ThreadPoolExecutor threads;
    private final AtomicBoolean watched = new AtomicBoolean();
    private final int usual;

    /** Its queue is bounded by the number of records, since each has at most one call in it. */
    UserPool(Engine engine, UserThreads activity, ThreadFactory factory) {
        this.engine = engine;
        int most = engine.settings().get(MOST_THREADS);
        usual = Math.min(USUAL_THREADS, most);
        threads = activity.pool(usual, most, new LinkedBlockingQueue<>(), factory);
        threads.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    }

    Future<?> submit(Runnable call) {
        return submit(Executors.callable(call));
    }

    Future<?> submit(Callable<?> call) {
        Future<?> job = threads.submit(call);
        watch();
        return job;
    }

    private void watch() {
        if (threads.getQueue().isEmpty() || watched.get() || watched.getAndSet(true)) {
            return;
        }
        long ended = threads.getCompletedTaskCount();
        engine.after(STUCK_SECONDS, () -> {
            if (threads.getCompletedTaskCount() == ended) {
                // Threads beyond the core size stay for as long as they have work.
                threads.setCorePoolSize(Math.min(2 * threads.getPoolSize(), threads.getMaximumPoolSize()));
                threads.setCorePoolSize(usual);
            }
            watched.set(false);
            watch();
        });
    }

    void close() {
        threads.shutdownNow();
    }
}

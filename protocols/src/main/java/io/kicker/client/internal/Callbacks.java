package io.kicker.client.internal;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs users' code off the event loop. One thread serves any number of quick callbacks; whenever slow ones hold up
 * the queue, more threads are added. Any thread may use it.
 */
final class Callbacks implements Executor {
    static final Limit THREADS = Limit.of("EPICS_KICKER_MAX_CALLBACK_THREADS", 1024, 1 << 16);
    private static final int THREADS_FOR_CLOSING = 32;
    private static final long PATIENCE_MILLIS = 10;

    /** A thread that finishes fewer tasks than this between two checks is waiting on something. */
    private static final int FEWEST_TASKS = 8;

    // The queue is bounded by its users: it holds one task for each listener and each future.
    @SuppressWarnings("ErroneousThreadPoolConstructorChecker") // it grows by its core size
    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(
            1,
            1,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new DefaultThreadFactory("kicker-client-callback", true),
            (task, closedPool) -> task.run());

    private final AtomicBoolean watching = new AtomicBoolean();
    private final EventExecutor loop;
    private long finishedBefore;

    Callbacks(EventExecutor loop, Settings settings) {
        this.loop = loop;
        pool.setMaximumPoolSize(settings.get(THREADS));
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
        watch();
    }

    private void watch() {
        if (!watching.get() && !watching.getAndSet(true)) {
            try {
                var unused = loop.schedule(this::check, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (RejectedExecutionException closing) {
                watching.set(false);
            }
        }
    }

    private void check() {
        watching.set(false);
        long finished = pool.getCompletedTaskCount();
        int threads = pool.getPoolSize();
        if (pool.getQueue().isEmpty()) {
            resize(pool.getActiveCount() + 1);
        } else {
            if (finished - finishedBefore < (long) FEWEST_TASKS * threads) {
                resize(pool.getActiveCount() * 3 / 2 + 1);
            }
            watch();
        }
        finishedBefore = finished;
    }

    private void resize(int threads) {
        int size = Math.min(threads, pool.getMaximumPoolSize());
        if (size != pool.getCorePoolSize()) {
            pool.setCorePoolSize(size);
        }
    }

    /** Lets the queued tasks run, without waiting for them. Later ones run on their caller's thread. */
    void close() {
        resize(pool.getPoolSize() + Math.min(pool.getQueue().size(), THREADS_FOR_CLOSING) + 1);
        pool.shutdown();
    }
}

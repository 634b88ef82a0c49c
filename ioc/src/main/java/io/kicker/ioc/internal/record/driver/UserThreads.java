package io.kicker.ioc.internal.record.driver;

import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes the thread pools that run users' code, and knows when all of them are idle. */
public final class UserThreads {
    private final Set<Runnable> unfinished = Collections.newSetFromMap(new IdentityHashMap<>());

    /** A pool whose tasks count from when they are handed in. Its threads end after a while without work. */
    public ThreadPoolExecutor pool(
            int usualThreads, int mostThreads, BlockingQueue<Runnable> queue, ThreadFactory threads) {
        var pool = new ThreadPoolExecutor(usualThreads, mostThreads, 30, TimeUnit.SECONDS, queue, threads) {
            @Override
            public void execute(Runnable task) {
                handIn(task, super::execute);
            }

            @Override
            protected void afterExecute(Runnable task, @Nullable Throwable failure) {
                end(task);
            }
        };
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    /** Counts the tasks of an executor that someone else owns. */
    public Executor counting(Executor executor) {
        return task -> {
            var counted = new Runnable() {
                @Override
                public void run() {
                    try {
                        task.run();
                    } finally {
                        end(this);
                    }
                }
            };
            handIn(counted, executor);
        };
    }

    private void handIn(Runnable task, Executor executor) {
        begin(task);
        try {
            executor.execute(task);
        } catch (RejectedExecutionException e) {
            end(task);
            throw e;
        }
    }

    private synchronized void begin(Runnable task) {
        unfinished.add(task);
    }

    private synchronized void end(Runnable task) {
        if (unfinished.remove(task) && unfinished.isEmpty()) {
            notifyAll();
        }
    }

    /** Says whether all tasks ended in time. Those that did not count as hung, and are not waited for again. */
    public synchronized boolean awaitIdle(Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (!unfinished.isEmpty()) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                unfinished.clear();
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return true;
    }
}

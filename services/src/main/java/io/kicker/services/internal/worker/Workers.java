package io.kicker.services.internal.worker;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Daemon threads for work that may block. A thread is started when there is first work for it. */
public final class Workers {
    private Workers() {}

    /** For clients' requests. It refuses one when too many are waiting, or when it has been shut down. */
    public static ExecutorService refusing(String name, int threads, int mostWaiting) {
        return pool(name, threads, mostWaiting, new ThreadPoolExecutor.AbortPolicy());
    }

    /** One thread for chores whose number its users bound. Those that come after a shutdown are dropped. */
    public static ExecutorService serial(String name) {
        return serial(name, Integer.MAX_VALUE);
    }

    /** One thread for chores, which also drops those that find too many waiting. */
    public static ExecutorService serial(String name, int mostWaiting) {
        return pool(name, 1, mostWaiting, new ThreadPoolExecutor.DiscardPolicy());
    }

    private static ExecutorService pool(String name, int threads, int mostWaiting, RejectedExecutionHandler whenFull) {
        return new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(mostWaiting),
                new DefaultThreadFactory(name, true),
                whenFull);
    }
}

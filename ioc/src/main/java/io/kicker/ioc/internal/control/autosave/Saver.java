package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.time.Clock;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/** The thread that writes the save files, so that a slow disk holds up nothing else. */
final class Saver implements AutoCloseable {
    private static final Duration TICK = Duration.ofSeconds(1);

    /** How long a disk may take before it is taken to hang. */
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Clock clock;
    private final List<SaveSet> sets;
    private final BooleanSupplier paused;
    private final AtomicBoolean roundIsAsked = new AtomicBoolean();
    private final ExecutorService thread = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new DefaultThreadFactory("kicker-autosave", true),
            new ThreadPoolExecutor.DiscardPolicy());
    private volatile long ticksUnanswered;

    /** Starts to look after the sets of a list, which may change. */
    Saver(Clock clock, List<SaveSet> sets, BooleanSupplier paused) {
        this.paused = paused;
        this.clock = clock;
        this.sets = sets;
        clock.schedule(TICK, this::tick);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // only the clock's thread writes it
    private void tick() {
        if (!thread.isShutdown()) {
            clock.schedule(TICK, this::tick);
            ticksUnanswered = roundIsAsked.get() ? ticksUnanswered + 1 : 0;
            wake();
        }
    }

    /** Has the sets looked at soon. It does not block. */
    void wake() {
        if (!roundIsAsked.getAndSet(true)) {
            thread.execute(() -> {
                roundIsAsked.set(false);
                if (!paused.getAsBoolean()) {
                    sets.forEach(SaveSet::saveIfDue);
                }
            });
        }
    }

    boolean hangs() {
        return ticksUnanswered > TIMEOUT.dividedBy(TICK);
    }

    /** Saves a last time. An interrupt does not cut that short, but a disk that hangs is given up. */
    @Override
    public void close() {
        var finished = new CompletableFuture<Boolean>();
        thread.execute(() -> finished.complete(finishAll()));
        thread.shutdown();
        if (!finished.completeOnTimeout(false, TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .join()) {
            LoggerFactory.getLogger(Saver.class).error("The last values were not saved: the disk does not answer");
        }
    }

    private boolean finishAll() {
        sets.forEach(paused.getAsBoolean() ? SaveSet::close : SaveSet::finish);
        return true;
    }
}

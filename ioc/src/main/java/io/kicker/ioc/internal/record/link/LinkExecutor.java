package io.kicker.ioc.internal.record.link;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.EngineThreads;
import java.util.concurrent.Executor;
import java.util.function.IntSupplier;

/**
 * Chooses the thread for the turns of a {@link LinkWorkQueue} that is filled under a record's lock. Light work is done
 * by the thread that caused it, once that has released the lock, so a burst of puts loses no value. A scan does not do
 * it, since it takes other records' locks, and heavy work goes where it holds up neither clients nor light work.
 */
final class LinkExecutor implements Executor {
    private static final int MOST_LIGHT_LINKS = 250;
    private static final long LONGEST_LIGHT_NANOS = 1_000_000;

    /** One slow turn may have been a pause of the process. */
    private static final int SLOW_TURNS = 2;

    private final DbRecord record;
    private final IntSupplier links;
    private volatile int slowTurns;

    /** Takes the number of links that a job tells. */
    LinkExecutor(DbRecord record, IntSupplier links) {
        this.record = record;
        this.links = links;
    }

    @Override
    public void execute(Runnable turn) {
        record.locked(self -> self.afterUnlock(() -> dispatch(turn)));
    }

    private void dispatch(Runnable turn) {
        EngineThreads threads = record.engine().threads();
        if (slowTurns == SLOW_TURNS || links.getAsInt() > MOST_LIGHT_LINKS) {
            threads.handOver(threads.named("links-heavy"), () -> runTimed(turn));
        } else if (threads.isKeepingTime()) {
            threads.handOver(threads.named("links"), () -> runTimed(turn));
        } else {
            runTimed(turn);
        }
    }

    private void runTimed(Runnable turn) {
        long start = System.nanoTime();
        turn.run();
        slowTurns = System.nanoTime() - start > LONGEST_LIGHT_NANOS ? Math.min(slowTurns + 1, SLOW_TURNS) : 0;
    }
}

package io.kicker.ioc.time;

import io.kicker.pvdata.TimeStamps;
import java.time.Duration;
import java.time.Instant;

/** Time that stands still until it is moved. Tasks run on the thread that moves it. */
public final class ManualClock implements Clock {
    private final TimerQueue agenda = new TimerQueue();
    private final long origin;
    private volatile long elapsed;

    /** A clock whose {@link #nanoTime} is 0 at the given time of day. */
    public ManualClock(Instant start) {
        origin = TimeStamps.toNanos(start);
    }

    @Override
    public long epochNanos() {
        return origin + elapsed;
    }

    @Override
    public long nanoTime() {
        return elapsed;
    }

    @Override
    public Timer scheduleAt(long deadline, Runnable task) {
        TimerQueue.Entry entry = agenda.add(deadline, task);
        return () -> agenda.remove(entry);
    }

    /** Moves time on, and runs each task that falls due with the clock at its deadline. */
    public synchronized void advance(Duration amount) {
        if (amount.isNegative()) {
            throw new IllegalArgumentException("time cannot go back by " + amount.negated());
        }
        long end = elapsed + amount.toNanos();
        for (var next = agenda.first(); next != null && next.deadline() <= end; next = agenda.first()) {
            if (agenda.remove(next)) {
                elapsed = Math.max(elapsed, next.deadline());
                next.task().run();
            }
        }
        elapsed = end;
    }
}

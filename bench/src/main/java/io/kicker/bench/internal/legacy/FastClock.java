package io.kicker.bench.internal.legacy;

import io.kicker.ioc.time.Clock;
import io.kicker.ioc.time.SystemClock;

/** A clock that runs some times as fast as the wall's. */
final class FastClock implements Clock, AutoCloseable {
    private final SystemClock wall = new SystemClock();
    private final long origin = wall.nanoTime();
    private final double speed;

    FastClock(double speed) {
        this.speed = speed;
    }

    @Override
    public long epochNanos() {
        return wall.epochNanos();
    }

    @Override
    public long nanoTime() {
        return (long) ((double) (wall.nanoTime() - origin) * speed);
    }

    @Override
    public Timer scheduleAt(long deadline, Runnable task) {
        return wall.scheduleAt(origin + (long) Math.ceil((double) deadline / speed), task);
    }

    @Override
    public void close() {
        wall.close();
    }
}

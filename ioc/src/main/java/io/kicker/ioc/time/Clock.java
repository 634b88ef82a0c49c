package io.kicker.ioc.time;

import java.time.Duration;

/** A source of time and of timers, so that one piece of code runs in real time, in a test and in simulation. */
public interface Clock {
    /** The time of day for stamps, in nanoseconds since 1970. It may step. */
    long epochNanos();

    /** Nanoseconds from an arbitrary origin. It never steps, so it is the one to measure intervals with. */
    long nanoTime();

    /**
     * Runs a task once, when {@link #nanoTime} has reached a deadline. Tasks run one at a time, in the order of
     * their deadlines and then of their scheduling, so they must not block.
     */
    Timer scheduleAt(long deadline, Runnable task);

    /** Runs a task once, after a delay. */
    default Timer schedule(Duration delay, Runnable task) {
        return scheduleAt(nanoTime() + delay.toNanos(), task);
    }

    /**
     * A clock with the same time, whose tasks run on the thread of that name, so that they and this clock's tasks do not
     * wait for each other. A clock that runs everything in one order, as one that is moved by hand does, gives itself.
     */
    default Clock onThread(String name) {
        return this;
    }

    /** A scheduled task. */
    interface Timer {
        /** Keeps the task from running, unless it has begun. */
        void cancel();
    }
}

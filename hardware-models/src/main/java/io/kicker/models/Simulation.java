package io.kicker.models;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/**
 * A discrete-event simulation. Times are in seconds from its start. The same seed and the same inputs give the same
 * events at the same times, on any machine. It belongs to one thread at a time.
 */
public final class Simulation {
    /** The most events that one {@link #runUntil} runs, which takes some seconds. */
    public static final int MAX_EVENTS = 50_000_000;

    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private final Map<String, Meter> meters = new LinkedHashMap<>();
    private final long seed;
    private final SplittableRandom random;
    private double now;
    private long scheduled;

    private record Event(double time, long sequence, Runnable task) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return time != other.time ? (time < other.time ? -1 : 1) : Long.compare(sequence, other.sequence);
        }
    }

    public Simulation(long seed) {
        this.seed = seed;
        random = new SplittableRandom(seed);
    }

    /** The seed, for a second simulation to compare this one with. */
    public long seed() {
        return seed;
    }

    public double now() {
        return now;
    }

    /** Runs a task after a delay. Tasks due at the same time run in the order in which they were scheduled. */
    public void after(double seconds, Runnable task) {
        if (!(seconds >= 0) || Double.isInfinite(seconds)) {
            throw new IllegalArgumentException("a model cannot wait for " + seconds + " s");
        }
        events.add(new Event(now + seconds, scheduled++, task));
    }

    /** A random number from 0 up to 1. */
    public double uniform() {
        return random.nextDouble();
    }

    /** A random time with the given mean, from the exponential distribution. */
    public double exponential(double mean) {
        return -mean * StrictMath.log(1 - random.nextDouble());
    }

    /** A new resource. Those of one name, such as the line of each connection, share a meter. */
    public Resource resource(String name) {
        return new Resource(this, meter(name, false));
    }

    /** A new pool with the given stock. */
    public Pool pool(String name, double size) {
        return new Pool(meter(name, true), size);
    }

    private Meter meter(String name, boolean pool) {
        return meters.computeIfAbsent(name, unused -> new Meter(this, name, pool));
    }

    /** The meters of the resources and pools, oldest first. */
    public List<Meter> meters() {
        return List.copyOf(meters.values());
    }

    /** Starts the meters' averages again, as after a warm-up. */
    public void resetMeters() {
        meters.values().forEach(Meter::reset);
    }

    /** When the next event is due; infinity if there is none. */
    public double nextEventTime() {
        Event next = events.peek();
        return next == null ? Double.POSITIVE_INFINITY : next.time();
    }

    /** Runs the events that are due up to a time, and moves on to it. */
    public void advanceTo(double time) {
        while (nextEventTime() <= time) {
            step();
        }
        now = Math.max(now, time);
    }

    /**
     * Runs events until a condition holds.
     *
     * @throws IllegalStateException if the events run out first, or there are more than {@link #MAX_EVENTS}
     */
    public void runUntil(BooleanSupplier done) {
        for (int count = 0; !done.getAsBoolean(); count++) {
            if (events.isEmpty()) {
                throw new IllegalStateException("the model stopped at " + now + " s with work unfinished");
            } else if (count == MAX_EVENTS) {
                throw new IllegalStateException(
                        "the run needs more than " + MAX_EVENTS + " events; ask for less traffic");
            }
            step();
        }
    }

    private void step() {
        Event event = events.remove();
        now = event.time();
        event.task().run();
    }
}

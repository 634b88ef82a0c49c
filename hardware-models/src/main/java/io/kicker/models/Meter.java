package io.kicker.models;

/** The use of a {@link Resource} or a {@link Pool}, averaged over time since the meters were last reset. */
public final class Meter {
    final Level capacity = new Level();
    final Level used = new Level();
    final Level queue = new Level();

    private final Simulation simulation;
    private final String name;
    private final boolean pool;
    private double since;

    /** A quantity that steps, and its integral over time. */
    final class Level {
        private double value;
        private double changed;
        private double area;

        void add(double step) {
            area = area();
            changed = simulation.now();
            value += step;
        }

        private double area() {
            return area + value * (simulation.now() - changed);
        }

        private double mean() {
            double span = simulation.now() - since;
            return span > 0 ? area() / span : value;
        }

        private void reset() {
            area = 0;
            changed = simulation.now();
        }
    }

    Meter(Simulation simulation, String name, boolean pool) {
        this.simulation = simulation;
        this.name = name;
        this.pool = pool;
    }

    void enqueue(int alreadyWaiting) {
        if (alreadyWaiting >= Resource.MAX_QUEUE) {
            throw new IllegalStateException(
                    Resource.MAX_QUEUE + " jobs are waiting for " + name + ": it is offered more than it can do");
        }
        queue.add(1);
    }

    void reset() {
        since = simulation.now();
        capacity.reset();
        used.reset();
        queue.reset();
    }

    public String name() {
        return name;
    }

    public boolean isPool() {
        return pool;
    }

    /** The share in use, from 0 to 1. */
    public double busyShare() {
        double available = capacity.mean();
        return available > 0 ? Math.min(1, used.mean() / available) : 0;
    }

    /** The mean number of jobs that wait. */
    public double meanQueue() {
        return queue.mean();
    }

    /** The mean stock left in a pool, or the mean number of idle resources. */
    public double meanFree() {
        return capacity.mean() - used.mean();
    }
}

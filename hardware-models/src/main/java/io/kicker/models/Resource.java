package io.kicker.models;

import java.util.ArrayDeque;

/** Something that does one job at a time, in order of arrival: a processor, a line, a memory controller. */
public final class Resource {
    /** The most jobs that may wait for one resource or pool. */
    public static final int MAX_QUEUE = 65_536;

    private final Simulation simulation;
    private final Meter meter;
    private final ArrayDeque<Job> queue = new ArrayDeque<>();
    private boolean busy;
    private boolean retired;

    private record Job(double seconds, Runnable then) {}

    Resource(Simulation simulation, Meter meter) {
        this.simulation = simulation;
        this.meter = meter;
        meter.capacity.add(1);
    }

    /**
     * Waits for the resource, holds it for a time, and goes on.
     *
     * @throws IllegalStateException if the queue is full; a {@link Window} in front keeps it from filling
     */
    public void use(double seconds, Runnable then) {
        if (busy) {
            meter.enqueue(queue.size());
            queue.add(new Job(seconds, then));
        } else {
            start(seconds, then);
        }
    }

    private void start(double seconds, Runnable then) {
        simulation.after(seconds, () -> finish(then));
        setBusy(true);
    }

    private void finish(Runnable then) {
        Job next = queue.poll();
        if (next == null) {
            setBusy(false);
        } else {
            meter.queue.add(-1);
            start(next.seconds(), next.then());
        }
        then.run();
    }

    private void setBusy(boolean value) {
        if (busy != value) {
            busy = value;
            meter.used.add(value ? 1 : -1);
            if (retired) {
                meter.capacity.add(value ? 1 : -1);
            }
        }
    }

    /** Stops counting its idle time, for a resource whose connection has closed. Its jobs still finish. */
    public void retire() {
        if (!retired && !busy) {
            meter.capacity.add(-1);
        }
        retired = true;
    }

    public Meter meter() {
        return meter;
    }
}

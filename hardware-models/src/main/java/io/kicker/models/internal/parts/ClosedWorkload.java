package io.kicker.models.internal.parts;

import io.kicker.models.Simulation;
import java.util.List;

/** A workload in which each user starts again as soon as it has finished, measured in its steady state. */
public final class ClosedWorkload {
    private static final int WARM_UP_ROUNDS = 4;
    private static final int LEAST_ROUNDS = 20;

    private final Simulation simulation;
    private long finished;

    /** One user's work. */
    @FunctionalInterface
    public interface Cycle {
        void run(Runnable done);
    }

    private ClosedWorkload(Simulation simulation) {
        this.simulation = simulation;
    }

    /**
     * Warms up, resets the meters, and runs at least so many cycles.
     *
     * @return the cycles per second of all users together
     */
    public static double rate(Simulation simulation, List<Cycle> users, int cycles) {
        var loop = new ClosedWorkload(simulation);
        users.forEach(loop::repeat);
        // Whole rounds, because users that move in step finish in bursts.
        long rounds = Math.max(LEAST_ROUNDS, cycles / users.size());
        long warmUp = Math.max(WARM_UP_ROUNDS, rounds / 10) * users.size();
        simulation.runUntil(() -> loop.finished >= warmUp);
        simulation.resetMeters();
        double start = simulation.now();
        long before = loop.finished;
        simulation.runUntil(() -> loop.finished >= before + rounds * users.size());
        return (double) (loop.finished - before) / (simulation.now() - start);
    }

    private void repeat(Cycle user) {
        simulation.after(
                0,
                () -> user.run(() -> {
                    finished++;
                    repeat(user);
                }));
    }
}

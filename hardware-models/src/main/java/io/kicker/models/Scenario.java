package io.kicker.models;

import java.util.List;

/**
 * An experiment on a model, in virtual time.
 *
 * @param parameters what describes the workload and the hardware; the model's constants are added to them
 */
public record Scenario(String name, String summary, List<Parameter> parameters, Experiment experiment) {
    public Scenario {
        parameters = List.copyOf(parameters);
    }

    /** Builds the workload, runs the simulation, and reports what it measured. */
    @FunctionalInterface
    public interface Experiment {
        List<Metric> run(Simulation simulation, Values values);
    }
}

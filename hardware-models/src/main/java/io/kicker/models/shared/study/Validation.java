package io.kicker.models.shared.study;

import io.kicker.models.Metric;
import io.kicker.models.shared.Outcome;
import io.kicker.models.shared.Profile;
import io.kicker.models.shared.study.Measurement.Role;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Measured figures beside simulated ones. The model sees each row's scenario and parameters, and nothing else. */
public record Validation(List<Row> rows) {
    /** The largest errors that pass, in percent. Much under 10 means little: the papers' own repeats differ by 6. */
    public record Gate(double worst, double fitMean, double predictMean) {
        /** The VAX rows are arithmetic or wide ranges, so they are held to less. */
        public static Gate of(Profile profile) {
            return profile.model().name().equals("vax") ? new Gate(5, 1, 2) : new Gate(10, 2.5, 4);
        }
    }

    /** One comparison. A note that lies outside the model has no simulated value. */
    public record Row(Measurement measured, OptionalDouble simulated) {
        /** In percent; empty for a note. */
        public OptionalDouble error() {
            return measured.role() == Role.NOTE
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(100 * Math.abs(measured.miss(simulated.orElseThrow())));
        }
    }

    private record Experiment(String scenario, Map<String, String> parameters) {}

    /** Runs each experiment once. A scored row that asks for what the model does not have is an error. */
    public static Validation of(Profile profile, List<Measurement> measurements, long seed) {
        var outcomes = new HashMap<Experiment, Outcome>();
        var rows = new ArrayList<Row>();
        for (Measurement measured : measurements) {
            try {
                Outcome outcome = outcomes.computeIfAbsent(
                        new Experiment(measured.scenario(), measured.parameters()),
                        experiment -> profile.run(experiment.scenario(), experiment.parameters(), seed));
                rows.add(new Row(measured, OptionalDouble.of(result(outcome, measured))));
            } catch (IllegalArgumentException e) {
                if (measured.role() != Role.NOTE) {
                    throw new IllegalArgumentException(measured.origin() + ": " + e.getMessage(), e);
                }
                rows.add(new Row(measured, OptionalDouble.empty()));
            }
        }
        return new Validation(rows);
    }

    private static double result(Outcome outcome, Measurement measured) {
        Metric metric = outcome.metric(measured.metric());
        if (!measured.unit().isEmpty() && !measured.unit().equals(metric.unit())) {
            throw new IllegalArgumentException(
                    "give " + metric.name() + " in " + metric.unit() + ", not in " + measured.unit());
        }
        return metric.value();
    }

    /** The errors of the rows with one role, in percent. */
    public DoubleSummaryStatistics errors(Role role) {
        return rows.stream()
                .filter(row -> row.measured().role() == role)
                .flatMapToDouble(row -> row.error().stream())
                .summaryStatistics();
    }

    public boolean passes(Gate gate) {
        DoubleSummaryStatistics fit = errors(Role.FIT);
        DoubleSummaryStatistics predict = errors(Role.PREDICT);
        return Math.max(fit.getMax(), predict.getMax()) <= gate.worst()
                && fit.getAverage() <= gate.fitMean()
                && predict.getAverage() <= gate.predictMean();
    }
}

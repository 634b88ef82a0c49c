package io.kicker.models.shared;

import io.kicker.models.Meter;
import io.kicker.models.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What one run of a scenario measured. */
public record Outcome(List<Metric> metrics, List<Meter> meters) {
    public Metric metric(String name) {
        return metrics.stream()
                .filter(metric -> metric.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no metric '" + name + "'; the scenario gives "
                        + metrics.stream().map(Metric::name).collect(Collectors.joining(", "))));
    }

    public double value(String name) {
        return metric(name).value();
    }

    /** The resource that was busy for the largest share of the time. */
    public Optional<Meter> busiest() {
        return meters.stream()
                .filter(meter -> !meter.isPool() && meter.busyShare() > 0)
                .max(Comparator.comparingDouble(Meter::busyShare));
    }
}

package io.kicker.bench.shared;

import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.suite.Case;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A case, and what has come of it so far. One thread adds to it, and any may take its row. */
final class CaseResult {
    private static final double BUSY_CLIENT_CORES = 0.5;
    private static final double SATURATED_CLIENT_CORES = 0.9;
    private static final double OTHER_CORES =
            Math.max(0.25, 0.1 * Runtime.getRuntime().availableProcessors());
    private static final double CLEARLY_MORE = 1.25;
    private static final double NOISY_ERROR = 0.2;

    /** The ratio of two rows with this error is within a tenth. */
    private static final double TIGHT_ERROR = 0.07;

    /** Three rounds agree by chance too often to stop on. */
    private static final int FEWEST_FOR_TIGHT = 4;

    private final Case measured;
    private final RowMetric lead;
    private final Map<String, List<Double>> samples = new HashMap<>();
    private double spentSeconds;
    private @Nullable Row ending;

    /** The interval of the {@code lead} metric says how well the row is known. */
    CaseResult(Case measured, RowMetric lead) {
        this.measured = measured;
        this.lead = lead;
    }

    Case measured() {
        return measured;
    }

    synchronized boolean isOpen() {
        return ending == null;
    }

    /** Whether more rounds would make it better known. */
    synchronized boolean isWide() {
        List<Double> values = samples.get(lead.key());
        return isOpen()
                && values != null
                && (values.size() < FEWEST_FOR_TIGHT || Estimate.of(values).error() > TIGHT_ERROR);
    }

    /** How long its measured turns have taken, with their setting up. */
    synchronized double spentSeconds() {
        return spentSeconds;
    }

    synchronized void spend(double seconds) {
        spentSeconds += seconds;
    }

    synchronized void add(Map<RowMetric, Double> turn) {
        turn.forEach((metric, value) -> {
            if (Double.isFinite(value)) {
                samples.computeIfAbsent(metric.key(), unused -> new ArrayList<>())
                        .add(value);
            }
        });
    }

    /** Ends it without a rate, whatever its earlier rounds gave. */
    synchronized void end(Row.Status status, String reason) {
        if (ending == null) {
            ending = Row.without(measured.key(), status, reason);
        }
    }

    /** Empty if it has not had a turn. */
    synchronized Optional<Row> row() {
        if (ending != null || samples.isEmpty()) {
            return Optional.ofNullable(ending);
        }
        var metrics = new HashMap<String, Estimate>();
        samples.forEach((metric, values) -> metrics.put(metric, Estimate.of(values)));
        var plain = new Row(measured.key(), Row.Status.OK, null, metrics, List.of());
        return Optional.of(new Row(measured.key(), Row.Status.OK, null, metrics, warnings(plain)));
    }

    private List<Row.Warning> warnings(Row row) {
        var warnings = new ArrayList<Row.Warning>();
        // Without the server's CPU time to compare, only a client that never waits is known to set the pace.
        boolean clientLeads = row.get(RowMetric.SERVER_CPU).isPresent()
                ? value(row, RowMetric.CLIENT_CPU) > CLEARLY_MORE * value(row, RowMetric.SERVER_CPU)
                : value(row, RowMetric.CLIENT_LOAD) > SATURATED_CLIENT_CORES;
        if (measured.subject() == Case.Subject.SERVER
                && clientLeads
                && value(row, RowMetric.CLIENT_LOAD) > BUSY_CLIENT_CORES) {
            warnings.add(Row.Warning.CLIENT);
        }
        boolean scattered = row.get(lead)
                .filter(known -> known.high() != null && known.error() > NOISY_ERROR)
                .isPresent();
        if (scattered || value(row, RowMetric.OTHER_LOAD) > OTHER_CORES) {
            warnings.add(Row.Warning.NOISY);
        }
        return warnings;
    }

    private static double value(Row row, RowMetric metric) {
        return row.get(metric).map(Estimate::value).orElse(0.0);
    }
}

package io.kicker.bench.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One case's result on one server. Only a row that is {@link Status#OK} has metrics.
 *
 * @param reason why it failed or was skipped
 */
public record Row(
        RowKey key,
        Status status,
        @JsonSetter(nulls = Nulls.SET) @Nullable String reason,
        Map<String, Estimate> metrics,
        List<Warning> warnings) {

    /** How a case ended. */
    public enum Status {
        OK,
        FAILED,
        SKIPPED
    }

    /** A reason to read a row with care. */
    public enum Warning {
        CLIENT("the client used more CPU than the server and set the pace, so the server can do more;"
                + " its CPU per operation says how much"),
        NOISY("other work on the machine, or rounds far apart, make the figure uncertain");

        private final String meaning;

        Warning(String meaning) {
            this.meaning = meaning;
        }

        public String mark() {
            return this == CLIENT ? "†" : "‡";
        }

        public static String marks(Collection<Warning> warnings) {
            return warnings.stream().map(Warning::mark).collect(Collectors.joining());
        }

        public String meaning() {
            return meaning;
        }
    }

    public Row {

        metrics = Collections.unmodifiableMap(new TreeMap<>(metrics));
    }

    /** A figure that was published or computed. */
    public static Row fixed(RowKey key, RowMetric metric, double value) {
        return new Row(key, Status.OK, null, Map.of(metric.key(), Estimate.exactly(value)), List.of());
    }

    public static Row without(RowKey key, Status status, String reason) {
        return new Row(key, status, reason, Map.of(), List.of());
    }

    /** False if it was skipped, has failed, or is a published or computed figure. */
    @JsonIgnore
    public boolean isMeasured() {
        return metrics.values().stream()
                .anyMatch(estimate -> !estimate.samples().isEmpty());
    }

    public Optional<Estimate> get(RowMetric metric) {
        return Optional.ofNullable(metrics.get(metric.key()));
    }
}

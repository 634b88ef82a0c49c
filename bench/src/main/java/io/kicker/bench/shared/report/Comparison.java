package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.Ratio;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.result.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The differences in rate between two runs that exceed their noise.
 *
 * @param compared how many rows have a rate with an error bar in both
 * @param notes what makes the runs less than comparable
 */
public record Comparison(int compared, List<Change> changes, List<String> notes) {
    /**
     * Rounds share their processes, so their spread leaves out what differs from one start to the next, such as the
     * compiler's choices. A change must exceed this too.
     */
    public static final double USUAL_THRESHOLD_PERCENT = 25;

    private static final double CONFIDENCE = 0.99;

    /** What became of a row. */
    public enum Kind {
        SLOWER,
        FASTER,
        FAILS,
        RECOVERED;

        public boolean isRegression() {
            return this == SLOWER || this == FAILS;
        }
    }

    /** One row that differs. A rate is absent where the row has none. */
    public record Change(
            String row,
            Kind kind,
            @Nullable Double before,
            @Nullable Double after,
            String detail) {}

    /** A rate has changed if, with 99% confidence, one run's is more than the threshold above the other's. */
    public static Comparison of(Results older, Results newer, double thresholdPercent) {
        var changes = new ArrayList<Change>();
        int compared = 0;
        int unmatched = 0;
        int unsure = 0;
        for (Section suite : older.suites()) {
            var others = new Rows(newer.suites().stream()
                    .filter(other -> other.name().equals(suite.name()))
                    .flatMap(other -> other.rows().stream())
                    .toList());
            for (Row before : suite.rows()) {
                String name = suite.name() + "/" + before.key();
                Optional<Row> after = others.find(before.key());
                if (after.isEmpty()) {
                    unmatched++;
                } else if (before.status() != after.get().status()) {
                    changeOfStatus(name, before, after.get()).ifPresent(changes::add);
                } else if (isMeasured(before) && isMeasured(after.get())) {
                    Estimate was = before.get(RowMetric.RATE).orElseThrow();
                    Estimate is = after.get().get(RowMetric.RATE).orElseThrow();
                    if (Ratio.of(is, was).isBounded()) {
                        compared++;
                        changeOfRate(name, was, is, 1 + thresholdPercent / 100).ifPresent(changes::add);
                    } else {
                        unsure++;
                    }
                }
            }
        }
        return new Comparison(compared, changes, notes(older, newer, unmatched, unsure));
    }

    private static boolean isMeasured(Row row) {
        return row.get(RowMetric.RATE).filter(rate -> !rate.samples().isEmpty()).isPresent();
    }

    private static Optional<Change> changeOfRate(String name, Estimate before, Estimate after, double factor) {
        Ratio ratio = Ratio.of(after, before, CONFIDENCE);
        if (ratio.high() >= 1 / factor && ratio.low() <= factor) {
            return Optional.empty();
        }
        Kind kind = ratio.value() < 1 ? Kind.SLOWER : Kind.FASTER;
        return Optional.of(new Change(name, kind, before.value(), after.value(), ratio.toString()));
    }

    private static Optional<Change> changeOfStatus(String name, Row before, Row after) {
        if (after.status() == Row.Status.OK) {
            return Optional.of(new Change(name, Kind.RECOVERED, null, rateOf(after), ""));
        }
        return before.status() == Row.Status.OK
                ? Optional.of(new Change(name, Kind.FAILS, rateOf(before), null, Objects.toString(after.reason(), "")))
                : Optional.empty();
    }

    private static @Nullable Double rateOf(Row row) {
        return row.get(RowMetric.RATE).map(Estimate::value).orElse(null);
    }

    private static List<String> notes(Results older, Results newer, int unmatched, int unsure) {
        var notes = new ArrayList<String>();
        if (!older.machine().processor().equals(newer.machine().processor())
                || older.machine().cores() != newer.machine().cores()) {
            notes.add("the runs are from different machines");
        }
        if (!older.effort().equals(newer.effort())) {
            notes.add("the runs have different rounds, turns or warm-ups");
        }
        if (older.suites().stream()
                .anyMatch(was -> newer.suites().stream()
                        .anyMatch(is ->
                                is.name().equals(was.name()) && !is.placement().equals(was.placement())))) {
            notes.add("the runs did not place their servers and clients alike");
        }
        if (!older.complete() || !newer.complete()) {
            notes.add("a run was stopped before its end");
        }
        if (unmatched > 0) {
            notes.add("rows of the old run that the new one lacks: " + unmatched);
        }
        if (unsure > 0) {
            notes.add("rows with too few rounds to compare: " + unsure);
        }
        return notes;
    }

    public boolean hasRegression() {
        return changes.stream().anyMatch(change -> change.kind().isRegression());
    }
}

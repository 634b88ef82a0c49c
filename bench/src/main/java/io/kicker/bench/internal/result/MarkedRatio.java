package io.kicker.bench.internal.result;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The ratio of two rows' figures, with the warnings of both. One whose own interval is wide is noisy too. */
public record MarkedRatio(Ratio ratio, Set<Row.Warning> warnings) {
    private static final double WIDE_SPAN = 1.5;

    /** Empty if either row lacks the figure, or has a zero. */
    public static Optional<MarkedRatio> of(Rows rows, RowKey above, RowKey below, RowMetric metric) {
        return rows.get(above, metric)
                .flatMap(first -> rows.get(below, metric).map(second -> Ratio.of(first, second)))
                .filter(ratio -> ratio.value() > 0 && Double.isFinite(ratio.value()))
                .map(ratio -> of(ratio, rows, List.of(above, below)));
    }

    /** A ratio that rests on these rows. */
    public static MarkedRatio of(Ratio ratio, Rows rows, List<RowKey> keys) {
        var warnings = EnumSet.noneOf(Row.Warning.class);
        keys.forEach(key -> rows.find(key).ifPresent(row -> warnings.addAll(row.warnings())));
        if (ratio.high() > WIDE_SPAN * ratio.low()) {
            warnings.add(Row.Warning.NOISY);
        }
        return new MarkedRatio(ratio, warnings);
    }

    public double value() {
        return ratio.value();
    }

    @Override
    public String toString() {
        String interval =
                ratio.isBounded() ? NumberText.of(ratio.low()) + " to " + NumberText.of(ratio.high()) : "no interval";
        return (NumberText.of(value()) + " (" + interval + ") " + Row.Warning.marks(warnings)).strip();
    }
}

package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Ratio;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The ratio of two rows' figures, with the warnings of both. One whose own interval is wide is noisy too. */
record MarkedRatio(Ratio ratio, Set<Row.Warning> warnings) {
    private static final double WIDE_SPAN = 1.5;

    /** Empty if either row lacks the figure, or has a zero. */
    static Optional<MarkedRatio> of(Rows rows, RowKey above, RowKey below, RowMetric metric) {
        return rows.get(above, metric)
                .flatMap(first -> rows.get(below, metric).map(second -> Ratio.of(first, second)))
                .filter(ratio -> ratio.value() > 0 && Double.isFinite(ratio.value()))
                .map(ratio -> {
                    var warnings = EnumSet.noneOf(Row.Warning.class);
                    Stream.of(above, below)
                            .flatMap(key -> rows.find(key).stream())
                            .forEach(row -> warnings.addAll(row.warnings()));
                    if (ratio.high() > WIDE_SPAN * ratio.low()) {
                        warnings.add(Row.Warning.NOISY);
                    }
                    return new MarkedRatio(ratio, warnings);
                });
    }

    double value() {
        return ratio.value();
    }

    @Override
    public String toString() {
        String interval =
                ratio.isBounded() ? NumberText.of(ratio.low()) + " to " + NumberText.of(ratio.high()) : "no interval";
        return (NumberText.of(value()) + " (" + interval + ") " + ReportTables.marks(warnings)).strip();
    }
}

package io.kicker.bench.internal.suite;

import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.Finding;
import io.kicker.bench.internal.result.MarkedRatio;
import io.kicker.bench.internal.result.Ratio;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Collects a suite's verdicts on claims. A claim whose rows are missing, or have failed, is left out. */
public final class Findings {
    private final Rows rows;
    private final List<Finding> all = new ArrayList<>();

    /** A ratio to test a claim with. {@code of} says what is over what. */
    public record Evidence(Optional<MarkedRatio> ratio, String server, String of, Consumer<Finding> verdicts) {
        public void between(double least, double most, String claim) {
            ratio.ifPresent(known -> {
                String evidence = of + ": " + known.ratio() + " " + Row.Warning.marks(known.warnings());
                verdicts.accept(new Finding(claim, server, known.ratio().liesBetween(least, most), evidence.strip()));
            });
        }

        public void atLeast(double least, String claim) {
            between(least, Double.POSITIVE_INFINITY, claim);
        }

        public void atMost(double most, String claim) {
            between(0, most, claim);
        }

        public void level(String claim) {
            between(1 / Ratio.LEVEL, Ratio.LEVEL, claim);
        }
    }

    Findings(Rows rows) {
        this.rows = rows;
    }

    public Rows rows() {
        return rows;
    }

    /** One row's metric over another's, as evidence about the first row's server. */
    public Evidence ratio(RowKey above, RowKey below, RowMetric metric, String of) {
        return ratio(List.of(above, below), metric, rows.get(below, metric), of);
    }

    /** A row's metric over some other figure. */
    public Evidence ratio(RowKey above, RowMetric metric, Optional<Estimate> below, String of) {
        return ratio(List.of(above), metric, below, of);
    }

    private Evidence ratio(List<RowKey> keys, RowMetric metric, Optional<Estimate> below, String of) {
        Optional<MarkedRatio> ratio = rows.get(keys.get(0), metric)
                .flatMap(first -> below.map(second -> MarkedRatio.of(Ratio.of(first, second), rows, keys)));
        return new Evidence(ratio, keys.get(0).server(), of, all::add);
    }

    List<Finding> all() {
        return all;
    }
}

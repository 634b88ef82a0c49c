package io.kicker.bench.internal.result;

import java.util.List;

/**
 * One suite's part of the results, with all that a report of it needs.
 *
 * @param columns what its tables show; the first that a row has gets the error bar
 */
public record Section(
        String name,
        String title,
        String description,
        List<RowMetric> columns,
        List<Figure> figures,
        List<Finding> findings,
        List<Row> rows) {
    public Section {
        if (!name.matches("[\\w-]+")) {
            throw new IllegalArgumentException("a suite's name may have only letters, digits and hyphens");
        }
    }
}

package io.kicker.bench.internal.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Optional;

/**
 * One suite's part of the results, with all that a report of it needs.
 *
 * @param client what made the requests; empty if a stored run does not say
 * @param placement where the client and the servers ran; likewise
 * @param columns what its tables show; the first that a row has gets the error bar
 */
public record Section(
        String name,
        String title,
        String description,
        @JsonSetter(nulls = Nulls.AS_EMPTY) String client,
        @JsonSetter(nulls = Nulls.AS_EMPTY) String placement,
        List<RowMetric> columns,
        List<Figure> figures,
        List<Finding> findings,
        List<Row> rows) {
    public Section {
        if (!name.matches("[\\w-]+")) {
            throw new IllegalArgumentException("a suite's name may have only letters, digits and hyphens");
        }
    }

    /** The figure by which a row is judged: that of its test's first plot. */
    public Optional<Estimate> lead(Row row) {
        return row.get(Figure.leadMetric(figures, row.key().test()));
    }
}

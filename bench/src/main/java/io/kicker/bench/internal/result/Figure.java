package io.kicker.bench.internal.result;

import java.util.List;

/**
 * A plot of one test's rows: a metric against their sizes, on logarithmic axes, with a line for each series and
 * server. If they all have one size, they are drawn one above the other.
 *
 * @param sizeLabel what the sizes count
 */
public record Figure(String test, String title, String sizeLabel, RowMetric metric) {
    /** The metric of a test's first plot, or else its rate. */
    public static RowMetric leadMetric(List<Figure> figures, String test) {
        return figures.stream()
                .filter(figure -> figure.test.equals(test))
                .map(Figure::metric)
                .findFirst()
                .orElse(RowMetric.RATE);
    }
}

package io.kicker.bench.internal.result;

/**
 * Names a row within its suite.
 *
 * @param test what is done; the rows of one test share a figure
 * @param series which way it is done, such as {@code CA}
 * @param size the place on the figure's horizontal axis
 * @param server who was measured, or where a fixed figure comes from
 */
public record RowKey(String test, String series, long size, String server) {

    /** The same row without what its series has after a comma, which names a variation. */
    public RowKey plain() {
        return in(series.split(",", 2)[0]);
    }

    public RowKey in(String otherSeries) {
        return new RowKey(test, otherSeries, size, server);
    }

    public RowKey at(long otherSize) {
        return new RowKey(test, series, otherSize, server);
    }

    public RowKey on(String other) {
        return new RowKey(test, series, size, other);
    }

    @Override
    public String toString() {
        return test + "/" + series + "/" + size + "/" + server;
    }
}

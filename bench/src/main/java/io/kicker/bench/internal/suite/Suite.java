package io.kicker.bench.internal.suite;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.Finding;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.server.ServerList;
import java.util.List;

/** A group of benchmarks that users ask for by name. */
public interface Suite {
    String name();

    String title();

    /** A paragraph for the report: what is done, what one operation is, and what is checked. */
    String description();

    /** What to measure. This starts nothing. Cases of one test and size take turns. */
    List<Case> cases(ServerList lineup, boolean quick);

    /** Rows that are not measured: published and simulated figures. */
    default List<Row> fixedRows(boolean quick) {
        return List.of();
    }

    /** How much of the usual warm-up each server gets. One that a slow link holds back needs little. */
    default double warmUpShare() {
        return 1;
    }

    /** What the tables show. The first that a row has gets the error bar. */
    default List<RowMetric> columns() {
        return List.of(
                RowMetric.RATE,
                RowMetric.SERVER_CPU,
                RowMetric.CLIENT_CPU,
                RowMetric.BYTES_RECEIVED,
                RowMetric.SHARE_OF_LIMIT);
    }

    List<Figure> figures();

    /** Verdicts on the paper's claims. Any row may be missing or have failed. */
    default List<Finding> findings(Rows rows) {
        return List.of();
    }
}

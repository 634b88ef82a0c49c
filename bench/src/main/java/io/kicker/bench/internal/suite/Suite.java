package io.kicker.bench.internal.suite;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.Finding;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.channel.Protocol;
import java.util.List;

/** A group of benchmarks that users ask for by name. */
public abstract class Suite {
    protected static final List<Protocol> PROTOCOLS = List.of(Protocol.CA, Protocol.PVA);

    private final String name;
    private final String title;
    private final String description;

    /** The description is a paragraph for the report: what is done, what one operation is, and what is checked. */
    protected Suite(String name, String title, String description) {
        this.name = name;
        this.title = title;
        this.description = description;
    }

    public final String name() {
        return name;
    }

    public final String title() {
        return title;
    }

    public final String description() {
        return description;
    }

    /** What to measure. This starts nothing. Cases of one test and size take turns. */
    public abstract List<Case> cases(ServerList servers, boolean quick);

    /** Rows that are not measured: published and simulated figures. */
    public List<Row> fixedRows(boolean quick) {
        return List.of();
    }

    /** How much of the usual warm-up each server gets. One that a slow link holds back needs little. */
    public double warmUpShare() {
        return 1;
    }

    /** What the tables show. The first that a row has gets the error bar. */
    public List<RowMetric> columns() {
        return List.of(
                RowMetric.RATE,
                RowMetric.SERVER_CPU,
                RowMetric.CLIENT_CPU,
                RowMetric.BYTES_RECEIVED,
                RowMetric.SHARE_OF_LIMIT);
    }

    public abstract List<Figure> figures();

    /** Tests the paper's claims. Any row may be missing or have failed. */
    protected void judge(Rows rows, Findings findings) {}

    public final List<Finding> findings(Rows rows) {
        var findings = new Findings(rows);
        judge(rows, findings);
        return findings.all();
    }
}

package io.kicker.bench.internal.suite;

import io.kicker.bench.internal.driver.LoadClient;
import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.result.Section;
import io.kicker.bench.internal.server.Placement;
import io.kicker.channel.Protocol;
import java.util.ArrayList;
import java.util.List;

/** A group of benchmarks that users ask for by name. Its constructor says what the report shows of it. */
public abstract class Suite {
    protected static final List<Protocol> PROTOCOLS = List.of(Protocol.CA, Protocol.PVA);

    /** The {@link #spareTimeShare} of a suite whose figures are the ones that people ask for. */
    protected static final double HEADLINE_SHARE = 2;

    protected static final String LIBRARY_CLIENT = "Kicker's client library";

    private final String name;
    private final String title;
    private final String description;
    private final List<Figure> figures = new ArrayList<>();
    private String client = "one thread that sends pre-encoded requests, and spins while it waits if it is pinned";
    private List<RowMetric> columns = List.of(
            RowMetric.RATE,
            RowMetric.SERVER_CPU,
            RowMetric.CLIENT_CPU,
            RowMetric.BYTES_RECEIVED,
            RowMetric.SHARE_OF_LIMIT);

    /** The description is a paragraph for the report: what is done, what one operation is, and what is checked. */
    protected Suite(String name, String title, String description) {
        this.name = name;
        this.title = title;
        this.description = description;
    }

    /** Adds a {@link Figure} to the report. */
    protected final void plot(String test, String heading, String sizeLabel, RowMetric metric) {
        figures.add(new Figure(test, heading, sizeLabel, metric));
    }

    /** Replaces the usual columns of the tables. The first that a row has gets the error bar. */
    protected final void tabulate(RowMetric... metrics) {
        columns = List.of(metrics);
    }

    /** Names the client, if it is not the {@link LoadClient}. */
    protected final void client(String other) {
        client = other;
    }

    /** The metric whose interval says whether a test's rows need more rounds: that of its first plot. */
    public final RowMetric leadMetric(String test) {
        return Figure.leadMetric(figures, test);
    }

    /** False if what it measures depends on the server's having the whole machine, as it would at a site. */
    public boolean isPinned() {
        return true;
    }

    public final String name() {
        return name;
    }

    /** Says what to measure. This starts nothing. */
    public abstract void plan(Plan plan);

    /** Rows that are not measured: published and simulated figures. */
    public List<Row> fixedRows(boolean quick) {
        return List.of();
    }

    /** How much of the usual warm-up each server gets. One that a slow link holds back needs little. */
    public double warmUpShare() {
        return 1;
    }

    /** Whether a case has turns in the warm-up. One that is slow to set up may leave the warming to others. */
    public boolean warmsUp(Case measured) {
        return !measured.isShot();
    }

    /** How much of a run's spare time it gets, beside another suite whose round is as long. */
    public double spareTimeShare() {
        return 1;
    }

    /** Tests the paper's claims. Any row may be missing or have failed. */
    protected void judge(Findings findings) {}

    /** The suite's part of the results, if these are its rows. */
    public final Section section(List<Row> rows, Placement placement) {
        var findings = new Findings(new Rows(rows));
        judge(findings);
        return new Section(
                name,
                title,
                description,
                client,
                placement.description(),
                columns,
                List.copyOf(figures),
                findings.all(),
                rows);
    }
}

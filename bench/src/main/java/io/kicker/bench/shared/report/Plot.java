package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.result.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Draws a figure. A server keeps its colour; as in the NSLS-II paper, CA is dashed and PVA solid. */
final class Plot {
    /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");

    private static final List<String> CA_DASHES = List.of("6 4", "10 3 2 3", "14 5");
    private static final List<String> OTHER_DASHES = List.of("none", "2 3", "2 7", "6 2 2 2 2 2");
    private static final String GRID = "#e3e3e3";
    private static final int WIDTH = 560;
    private static final int RIGHT = WIDTH - 24;
    private static final int TOP = 40;
    private static final int LINE = 18;
    private static final double LETTER = 6.6;

    private final Figure figure;
    private final Rows rows;
    private final List<String> servers;
    private final boolean comparesServers;
    private final Svg svg = new Svg();

    private Plot(Figure figure, Rows rows, List<String> servers) {
        this.figure = figure;
        this.rows = rows;
        this.servers = servers;
        comparesServers = rows.comparesServers();
    }

    /** Empty if no row has anything to draw, or if one has a zero, which a logarithmic axis would hide. */
    static Optional<String> of(Section suite, Figure figure) {
        var all = new Rows(suite.rows());
        var rows = new Rows(all.ofTest(figure.test()).all().stream()
                .filter(row -> row.get(figure.metric())
                        .filter(e -> Double.isFinite(e.value()))
                        .isPresent())
                .toList());
        if (rows.all().isEmpty()
                || rows.all().stream()
                        .anyMatch(row -> row.get(figure.metric()).orElseThrow().value() <= 0)) {
            return Optional.empty();
        }
        var plot = new Plot(figure, rows, all.servers());
        plot.svg.heading(12, 22, figure.title());
        boolean oneSize =
                rows.all().stream().map(row -> row.key().size()).distinct().count() == 1;
        return Optional.of(plot.svg.finish(WIDTH, oneSize ? plot.drawStacked() : plot.drawCurves(), figure.title()));
    }

    /** Returns the height. */
    private int drawCurves() {
        int left = 64;
        int bottom = 320;
        DoubleSummaryStatistics sizes =
                rows.all().stream().mapToDouble(Plot::size).summaryStatistics();
        LogAxis across = LogAxis.around(sizes.getMin(), sizes.getMax(), left, RIGHT);
        LogAxis up = valueAxis(bottom, TOP);
        drawAcross(across, bottom, figure.sizeLabel());
        for (double tick : up.ticks()) {
            svg.line(left, up.at(tick), RIGHT, up.at(tick), GRID);
            svg.text(left - 8, up.at(tick) + 4, "end", LogAxis.label(tick));
        }
        svg.upright(18, (TOP + bottom) / 2.0, figure.metric().label());
        var curves = new LinkedHashMap<String, List<Row>>();
        rows.all().stream()
                .sorted(Comparator.comparing(
                        (Row row) -> servers.indexOf(row.key().server())))
                .forEach(row -> curves.computeIfAbsent(name(row), unused -> new ArrayList<>())
                        .add(row));
        curves.values().forEach(curve -> drawCurve(curve, across, up));
        return drawLegend(curves, left, bottom + 58);
    }

    private void drawCurve(List<Row> curve, LogAxis across, LogAxis up) {
        curve.sort(Comparator.comparing(Plot::size));
        double[] points = curve.stream()
                .flatMapToDouble(row -> DoubleStream.of(
                        across.at(size(row)), up.at(estimate(row).value())))
                .toArray();
        svg.curve(points, colour(curve.get(0)), dashes(curve.get(0)));
        for (Row row : curve) {
            double x = across.at(size(row));
            double low = up.at(low(row));
            double high = up.at(high(row));
            svg.line(x, low, x, high, colour(row));
            svg.line(x - 4, low, x + 4, low, colour(row));
            svg.line(x - 4, high, x + 4, high, colour(row));
            dot(row, x, up.at(estimate(row).value()));
        }
    }

    private int drawLegend(Map<String, List<Row>> curves, int left, int top) {
        double column = 46
                + LETTER
                        * curves.keySet().stream()
                                .mapToInt(String::length)
                                .max()
                                .orElse(0);
        int columns = Math.max(1, (int) ((WIDTH - left) / column));
        int lines = (curves.size() + columns - 1) / columns;
        int place = 0;
        for (List<Row> curve : curves.values()) {
            int inColumn = place / lines;
            double x = left + column * inColumn;
            int y = top + LINE * (place++ % lines);
            svg.curve(new double[] {x, y - 4, x + 28, y - 4}, colour(curve.get(0)), dashes(curve.get(0)));
            svg.text(x + 34, y, "start", name(curve.get(0)));
        }
        return top + LINE * lines;
    }

    /** Returns the height. */
    private int drawStacked() {
        double left = Math.min(
                WIDTH / 2.0,
                24
                        + LETTER
                                * rows.all().stream()
                                        .mapToInt(row -> name(row).length())
                                        .max()
                                        .orElse(0));
        int bottom = TOP + (LINE + 6) * rows.all().size();
        LogAxis across = valueAxis(left, RIGHT);
        drawAcross(across, bottom, figure.metric().label());
        int y = TOP + LINE - 6;
        for (Row row : rows.all()) {
            svg.text(left - 10, y + 4, "end", name(row));
            svg.line(left, y, RIGHT, y, GRID);
            svg.curve(new double[] {across.at(low(row)), y, across.at(high(row)), y}, colour(row), "none");
            dot(row, across.at(estimate(row).value()), y);
            y += LINE + 6;
        }
        return bottom + 48;
    }

    private void drawAcross(LogAxis axis, int bottom, String label) {
        for (double tick : axis.ticks()) {
            svg.line(axis.at(tick), TOP, axis.at(tick), bottom, GRID);
            svg.text(axis.at(tick), bottom + 18, "middle", LogAxis.label(tick));
        }
        svg.line(axis.from(), bottom, axis.to(), bottom, "#777");
        svg.text((axis.from() + axis.to()) / 2, bottom + 36, "middle", label);
    }

    /** One wild error bar must not squash the rest, so the axis follows them only so far. */
    private LogAxis valueAxis(double from, double to) {
        DoubleSummaryStatistics values = rows.all().stream()
                .flatMapToDouble(row -> DoubleStream.of(
                        Math.max(low(row), estimate(row).value() / 2),
                        Math.min(high(row), estimate(row).value() * 2)))
                .summaryStatistics();
        return LogAxis.around(values.getMin(), values.getMax(), from, to);
    }

    private void dot(Row row, double x, double y) {
        Estimate estimate = estimate(row);
        String tip = name(row) + " at " + NumberText.whole(row.key().size()) + ": " + NumberText.of(estimate.value())
                + " " + figure.metric().label() + " " + NumberText.error(estimate);
        svg.dot(x, y, colour(row), !isCa(row.key().series()), tip);
    }

    private String name(Row row) {
        return rows.servers().size() == 1
                ? row.key().series()
                : row.key().server() + " " + row.key().series();
    }

    private String colour(Row row) {
        int index = !comparesServers
                ? rows.series().indexOf(row.key().series())
                : servers.indexOf(row.key().server());
        return COLOURS.get(index % COLOURS.size());
    }

    private String dashes(Row row) {
        String series = row.key().series();
        List<String> patterns = isCa(series) ? CA_DASHES : OTHER_DASHES;
        // Where no servers are compared, colour already tells the series apart.
        int index = !comparesServers
                ? 0
                : rows.series().stream()
                        .filter(each -> isCa(each) == isCa(series))
                        .toList()
                        .indexOf(series);
        return patterns.get(index % patterns.size());
    }

    private static boolean isCa(String series) {
        return series.matches(".*\\bCA\\b.*");
    }

    private static double size(Row row) {
        return Math.max(1, row.key().size());
    }

    private Estimate estimate(Row row) {
        return row.get(figure.metric()).orElseThrow();
    }

    private double low(Row row) {
        return Objects.requireNonNullElse(estimate(row).low(), estimate(row).value());
    }

    private double high(Row row) {
        return Objects.requireNonNullElse(estimate(row).high(), estimate(row).value());
    }
}

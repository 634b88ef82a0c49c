package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.result.Section;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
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
    private final boolean ofRatios;
    private final Rows rows;
    private final List<String> servers;
    private final List<Point> points;
    private final Svg svg = new Svg();

    /** A row as it is drawn. Its error bar runs from {@code low} to {@code high}. */
    private record Point(RowKey key, String name, String colour, Estimate estimate, double low, double high) {
        double size() {
            return Math.max(1, key.size());
        }

        double value() {
            return estimate.value();
        }
    }

    private Plot(Figure figure, Rows all, boolean ofRatios) {
        this.ofRatios = ofRatios;
        this.figure = figure;
        servers = all.servers();
        rows = new Rows(
                all.ofTest(figure.test()).all().stream().filter(this::hasValue).toList());
        points = rows.all().stream().map(this::point).toList();
    }

    private boolean hasValue(Row row) {
        return row.get(figure.metric())
                .filter(each -> Double.isFinite(each.value()))
                .isPresent();
    }

    private Point point(Row row) {
        RowKey key = row.key();
        String name = rows.servers().size() == 1 ? key.series() : key.server() + " " + key.series();
        int index = rows.comparesServers()
                ? servers.indexOf(key.server())
                : rows.series().indexOf(key.series());
        Estimate estimate = row.get(figure.metric()).orElseThrow();
        double low = Objects.requireNonNullElse(estimate.low(), estimate.value());
        double high = Objects.requireNonNullElse(estimate.high(), estimate.value());
        return new Point(key, name, COLOURS.get(index % COLOURS.size()), estimate, low, high);
    }

    /** Empty if no row has anything to draw, or if one has a zero, which a logarithmic axis would hide. */
    static Optional<String> of(Section suite, Figure figure) {
        return new Plot(figure, new Rows(suite.rows()), false).draw();
    }

    /** The same, with a line at 1. */
    static Optional<String> ofRatios(Rows ratios, Figure figure) {
        return new Plot(figure, ratios, true).draw();
    }

    private Optional<String> draw() {
        if (points.isEmpty() || points.stream().anyMatch(point -> point.value() <= 0)) {
            return Optional.empty();
        }
        svg.heading(12, 22, figure.title());
        int height = rows.sizes().size() == 1 ? drawStacked() : drawCurves();
        return Optional.of(svg.finish(WIDTH, height, figure.title()));
    }

    /** Returns the height. */
    private int drawCurves() {
        int left = 64;
        int bottom = 320;
        LogAxis across = LogAxis.around(points.stream().mapToDouble(Point::size), left, RIGHT);
        LogAxis up = valueAxis(bottom, TOP);
        drawAcross(across, bottom, figure.sizeLabel());
        for (double tick : up.ticks()) {
            svg.line(left, up.at(tick), RIGHT, up.at(tick), GRID);
            svg.text(left - 8, up.at(tick) + 4, "end", LogAxis.label(tick));
        }
        if (ofRatios) {
            svg.line(left, up.at(1), RIGHT, up.at(1), "#222");
        }
        svg.upright(18, (TOP + bottom) / 2.0, figure.metric().label());
        Map<String, List<Point>> curves = points.stream()
                .sorted(Comparator.comparing(
                        point -> servers.indexOf(point.key().server())))
                .collect(Collectors.groupingBy(
                        Point::name, LinkedHashMap::new, Collectors.toCollection(ArrayList::new)));
        curves.values().forEach(curve -> drawCurve(curve, across, up));
        return drawLegend(curves.values(), left, bottom + 58);
    }

    private void drawCurve(List<Point> curve, LogAxis across, LogAxis up) {
        curve.sort(Comparator.comparing(Point::size));
        double[] path = curve.stream()
                .flatMapToDouble(point -> DoubleStream.of(across.at(point.size()), up.at(point.value())))
                .toArray();
        svg.curve(curve.get(0).colour(), dashes(curve.get(0)), path);
        for (Point point : curve) {
            double x = across.at(point.size());
            double low = up.at(point.low());
            double high = up.at(point.high());
            svg.line(x, low, x, high, point.colour());
            svg.line(x - 4, low, x + 4, low, point.colour());
            svg.line(x - 4, high, x + 4, high, point.colour());
            dot(point, x, up.at(point.value()));
        }
    }

    private int drawLegend(Collection<List<Point>> curves, int left, int top) {
        double column = 46 + widestName();
        int columns = Math.max(1, (int) ((WIDTH - left) / column));
        int lines = (curves.size() + columns - 1) / columns;
        int place = 0;
        for (List<Point> curve : curves) {
            int inColumn = place / lines;
            double x = left + column * inColumn;
            int y = top + LINE * (place++ % lines);
            svg.curve(curve.get(0).colour(), dashes(curve.get(0)), x, y - 4, x + 28, y - 4);
            svg.text(x + 34, y, "start", curve.get(0).name());
        }
        return top + LINE * lines;
    }

    /** Returns the height. */
    private int drawStacked() {
        double left = Math.min(WIDTH / 2.0, 24 + widestName());
        int bottom = TOP + (LINE + 6) * points.size();
        LogAxis across = valueAxis(left, RIGHT);
        drawAcross(across, bottom, figure.metric().label());
        int y = TOP + LINE - 6;
        for (Point point : points) {
            svg.text(left - 10, y + 4, "end", point.name());
            svg.line(left, y, RIGHT, y, GRID);
            svg.curve(point.colour(), "none", across.at(point.low()), y, across.at(point.high()), y);
            dot(point, across.at(point.value()), y);
            y += LINE + 6;
        }
        return bottom + 48;
    }

    private double widestName() {
        return LETTER * points.stream().map(Point::name).map(String::length).reduce(0, Math::max);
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
        DoubleStream lows = points.stream().mapToDouble(point -> Math.max(point.low(), point.value() / 2));
        DoubleStream highs = points.stream().mapToDouble(point -> Math.min(point.high(), point.value() * 2));
        DoubleStream even = ofRatios ? DoubleStream.of(1) : DoubleStream.empty();
        return LogAxis.around(DoubleStream.concat(even, DoubleStream.concat(lows, highs)), from, to);
    }

    private void dot(Point point, double x, double y) {
        String tip = point.name() + " at " + NumberText.whole(point.key().size()) + ": " + NumberText.of(point.value())
                + " " + figure.metric().label() + " " + NumberText.error(point.estimate());
        svg.dot(x, y, point.colour(), !isCa(point.key().series()), tip);
    }

    private String dashes(Point point) {
        String series = point.key().series();
        List<String> patterns = isCa(series) ? CA_DASHES : OTHER_DASHES;
        List<String> alike = rows.series().stream()
                .filter(each -> isCa(each) == isCa(series))
                .toList();
        // Where no servers are compared, colour already tells the series apart.
        return patterns.get(rows.comparesServers() ? alike.indexOf(series) % patterns.size() : 0);
    }

    private static boolean isCa(String series) {
        return series.matches(".*\\bCA\\b.*");
    }
}

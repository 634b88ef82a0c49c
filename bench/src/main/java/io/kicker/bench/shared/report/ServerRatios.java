package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.result.Section;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Sets servers side by side, and says how far the first is ahead of the best of the others. */
final class ServerRatios {
    private final Results results;
    private final List<String> servers;

    ServerRatios(Results results) {
        this.results = results;
        servers = List.copyOf(results.servers().keySet());
    }

    /** The figures that a plot shows; empty if the run has none. */
    Optional<ReportTable> of(Section suite, Figure figure) {
        Rows rows = new Rows(suite.rows()).ofTest(figure.test());
        if (rows.all().isEmpty()) {
            return Optional.empty();
        }
        boolean bySeries = !rows.comparesServers() && rows.sizes().size() > 1;
        return Optional.of((bySeries ? bySeries(rows, figure) : byServer(rows, figure)).trimmed());
    }

    private static ReportTable bySeries(Rows rows, Figure figure) {
        // Each series is on one server only.
        List<RowKey> columns =
                rows.keys().stream().map(key -> key.at(0)).distinct().toList();
        var headings = new ArrayList<>(List.of(figure.sizeLabel()));
        columns.forEach(key -> headings.add((rows.servers().size() > 1 ? key.server() + " " : "") + key.series()));
        headings.add("");
        var lines = new ArrayList<List<String>>();
        for (long size : rows.sizes()) {
            var line = new ArrayList<>(List.of(NumberText.whole(size)));
            columns.forEach(key -> line.add(cell(rows.find(key.at(size)), figure.metric())));
            line.add("");
            lines.add(line);
        }
        return new ReportTable(headings, 0, lines);
    }

    private ReportTable byServer(Rows rows, Figure figure) {
        var headings = new ArrayList<>(List.of("", figure.sizeLabel()));
        headings.addAll(rows.servers());
        headings.addAll(List.of("ratio", ""));
        var lines = new ArrayList<List<String>>();
        for (RowKey key : cases(rows)) {
            var line =
                    new ArrayList<>(List.of(key.series(), rows.sizes().size() > 1 ? NumberText.whole(key.size()) : ""));
            rows.servers().forEach(server -> line.add(cell(rows.find(key.on(server)), figure.metric())));
            line.add(lead(rows, key, figure.metric()).map(NumberText::of).orElse(""));
            line.add("");
            lines.add(line);
        }
        return new ReportTable(headings, 1, lines);
    }

    /** Each series at each of its sizes, on no server in particular. */
    private static List<RowKey> cases(Rows rows) {
        List<String> series = rows.series();
        return rows.keys().stream()
                .map(key -> key.on(""))
                .distinct()
                .sorted(Comparator.comparing((RowKey key) -> series.indexOf(key.series()))
                        .thenComparing(RowKey::size))
                .toList();
    }

    private static String cell(Optional<Row> found, RowMetric metric) {
        Row row = found.orElse(null);
        if (row == null) {
            return "";
        } else if (row.status() != Row.Status.OK) {
            return row.status() == Row.Status.FAILED ? "FAILED" : "skipped";
        }
        return row.get(metric)
                .map(estimate -> (ReportTables.withError(estimate) + " " + ReportTables.marks(row)).strip())
                .orElse("");
    }

    /** A variation that only the first server has is set against the others' plain rows. */
    private Optional<Double> lead(Rows rows, RowKey key, RowMetric metric) {
        if (servers.size() < 2) {
            return Optional.empty();
        }
        List<String> others = servers.subList(1, servers.size());
        RowKey theirs =
                others.stream().anyMatch(other -> rows.find(key.on(other)).isPresent()) ? key : key.plain();
        return rows.get(key.on(servers.get(0)), metric)
                .flatMap(own -> others.stream()
                        .flatMap(other -> rows.get(theirs.on(other), metric).stream())
                        .map(other -> metric.countsGain() ? own.value() / other.value() : other.value() / own.value())
                        .filter(Double::isFinite)
                        .min(Comparator.naturalOrder()));
    }

    /** A line for each plot, with each series' least and greatest ratio; empty if there is nothing to compare. */
    Optional<ReportTable> summary() {
        var lines = new ArrayList<List<String>>();
        for (Section suite : results.suites()) {
            for (Figure figure : suite.figures()) {
                String ratios = ratios(new Rows(suite.rows()).ofTest(figure.test()), figure.metric());
                if (!ratios.isEmpty()) {
                    lines.add(List.of(suite.name(), figure.title(), ratios));
                }
            }
        }
        List<String> headings = List.of("suite", "measure", "least and greatest ratio (at which size)");
        return lines.isEmpty() ? Optional.empty() : Optional.of(new ReportTable(headings, 3, lines));
    }

    private String ratios(Rows rows, RowMetric metric) {
        var bySeries = new LinkedHashMap<String, Map<Long, Double>>();
        for (RowKey key : cases(rows)) {
            lead(rows, key, metric)
                    .ifPresent(ratio -> bySeries.computeIfAbsent(key.series(), unused -> new TreeMap<>())
                            .put(key.size(), ratio));
        }
        return bySeries.entrySet().stream()
                .map(series -> series.getKey() + ": " + range(series.getValue()))
                .collect(Collectors.joining("; "));
    }

    private static String range(Map<Long, Double> bySize) {
        if (bySize.size() == 1) {
            return NumberText.of(Collections.min(bySize.values()));
        }
        List<String> rising = bySize.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(ratio -> NumberText.of(ratio.getValue()) + " (" + NumberText.whole(ratio.getKey()) + ")")
                .toList();
        return rising.get(0) + " to " + rising.get(rising.size() - 1);
    }

    /** What the ratios mean. There must be a {@link #summary}. */
    String meaning() {
        String first = servers.get(0);
        return "A ratio says how many times as good as the best of the other servers " + first
                + " is: its rate over theirs,"
                + " or their time or memory over its. Below 1, " + first + " is behind. A line that only " + first
                + " has, such as 'CA, low latency', is set against the others' plain line.";
    }
}

package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.MarkedRatio;
import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.result.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
        for (RowKey key : rows.cases()) {
            var line =
                    new ArrayList<>(List.of(key.series(), rows.sizes().size() > 1 ? NumberText.whole(key.size()) : ""));
            rows.servers().forEach(server -> line.add(cell(rows.find(key.on(server)), figure.metric())));
            line.add(lead(rows, key, figure.metric()).map(MarkedRatio::toString).orElse(""));
            line.add("");
            lines.add(line);
        }
        return new ReportTable(headings, 1, lines);
    }

    private static String cell(Optional<Row> found, RowMetric metric) {
        Row row = found.orElse(null);
        if (row == null) {
            return "";
        } else if (row.status() != Row.Status.OK) {
            return row.status() == Row.Status.FAILED ? "FAILED" : "skipped";
        }
        return row.get(metric)
                .map(estimate -> (ReportTables.withError(estimate) + " " + Row.Warning.marks(row.warnings())).strip())
                .orElse("");
    }

    /** A variation that only the first server has is set against the others' plain rows. */
    private Optional<MarkedRatio> lead(Rows rows, RowKey key, RowMetric metric) {
        if (servers.size() < 2) {
            return Optional.empty();
        }
        List<String> others = servers.subList(1, servers.size());
        RowKey theirs =
                others.stream().anyMatch(other -> rows.find(key.on(other)).isPresent()) ? key : key.plain();
        RowKey own = key.on(servers.get(0));
        return others.stream()
                .map(theirs::on)
                .flatMap(other -> (metric.countsGain()
                                ? MarkedRatio.of(rows, own, other, metric)
                                : MarkedRatio.of(rows, other, own, metric))
                        .stream())
                .min(Comparator.comparing(MarkedRatio::value));
    }

    /** A line for each series of each test's first plot, with its least and greatest ratio; empty if there is nothing to compare. */
    Optional<ReportTable> summary() {
        var lines = new ArrayList<List<String>>();
        for (Section suite : results.suites()) {
            for (Figure figure : suite.figures()) {
                if (figure.metric().equals(Figure.leadMetric(suite.figures(), figure.test()))) {
                    lines.addAll(summary(new Rows(suite.rows()).ofTest(figure.test()), figure));
                }
            }
        }
        List<String> headings = List.of("measure", "", "least ratio", "at size", "greatest ratio", "at size", "");
        return lines.isEmpty() ? Optional.empty() : Optional.of(new ReportTable(headings, 2, lines).trimmed());
    }

    private List<List<String>> summary(Rows rows, Figure figure) {
        var lines = new ArrayList<List<String>>();
        for (String series : rows.series()) {
            List<Map.Entry<String, MarkedRatio>> rising = rows.cases().stream()
                    .filter(key -> key.series().equals(series))
                    .flatMap(key ->
                            lead(rows, key, figure.metric())
                                    .map(ratio -> Map.entry(NumberText.whole(key.size()), ratio))
                                    .stream())
                    .sorted(Comparator.comparing(each -> each.getValue().value()))
                    .toList();
            if (!rising.isEmpty()) {
                Map.Entry<String, MarkedRatio> least = rising.get(0);
                Map.Entry<String, MarkedRatio> greatest = rising.get(rising.size() - 1);
                var line = new ArrayList<>(List.of(
                        lines.isEmpty() ? figure.title() : "",
                        series,
                        least.getValue().toString()));
                line.addAll(
                        rising.size() == 1
                                ? List.of("", "", "", "")
                                : List.of(least.getKey(), greatest.getValue().toString(), greatest.getKey(), ""));
                lines.add(line);
            }
        }
        return lines;
    }

    /** What the ratios mean. There must be a {@link #summary}. */
    String meaning() {
        return """
                A ratio says how many times as good as the best of the other servers %1$s is, over the same protocol: \
                its rate over theirs, or their time or memory over its. Below 1, %1$s is behind. These ratios do not \
                say which protocol is the faster. A line that only %1$s has, such as 'CA, low latency', is set \
                against the others' plain line.""".formatted(servers.get(0));
    }
}

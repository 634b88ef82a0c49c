package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.Finding;
import io.kicker.bench.internal.result.MarkedRatio;
import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Ratio;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Rows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Answers the NSLS-II paper's question for each server: which protocol is the faster, at each size? */
final class ProtocolRatios {
    static final String QUESTION = "CA or PVA?";
    static final String MEANING = """
            This is the question of the NSLS-II paper, asked of each server by itself. One operation is one array of \
            doubles read, ten at a time, or one record processed and read, in batches of a given size. The protocols \
            are level if the whole interval of their ratio is within a quarter.""";
    static final String UNIT = "PVA's rate over CA's, on the same server";
    static final Figure FIGURE = new Figure(
            "",
            "Above 1 PVA is the faster, below 1 CA",
            "doubles in each array, or records in each batch",
            new RowMetric("ratio", "PVA's rate over CA's"));

    private static final List<Workload> WORKLOADS = List.of(
            new Workload("array", "get", "arrays", "double"),
            new Workload("process-get", "process-get", "records", "channel"));

    /** Keyed by the workload's name as the series. */
    private final Map<RowKey, MarkedRatio> ratios = new LinkedHashMap<>();

    private final Rows asRows;

    private record Workload(String suite, String test, String name, String unit) {}

    ProtocolRatios(Results results) {
        for (Workload workload : WORKLOADS) {
            var rows = new Rows(results.suites().stream()
                    .filter(suite -> suite.name().equals(workload.suite()))
                    .flatMap(suite -> suite.rows().stream())
                    .toList());
            for (RowKey pva : rows.ofTest(workload.test()).keys()) {
                if (pva.series().equals("PVA")) {
                    MarkedRatio.of(rows, pva, pva.in("CA"), RowMetric.RATE)
                            .ifPresent(ratio ->
                                    ratios.put(new RowKey("", workload.name(), pva.size(), pva.server()), ratio));
                }
            }
        }
        asRows = new Rows(ratios.entrySet().stream()
                .map(each -> row(each.getKey(), each.getValue().ratio()))
                .toList());
    }

    private static Row row(RowKey key, Ratio ratio) {
        Estimate estimate = ratio.isBounded()
                ? new Estimate(ratio.value(), ratio.low(), ratio.high(), List.of())
                : Estimate.exactly(ratio.value());
        return new Row(key, Row.Status.OK, null, Map.of(FIGURE.metric().key(), estimate), List.of());
    }

    /** A sentence for each server and workload, under their names; none if the run lacks those rows. */
    Map<String, String> answers() {
        var answers = new LinkedHashMap<String, String>();
        for (String server : asRows.servers()) {
            for (Workload workload : WORKLOADS) {
                var sizesByVerdict = new LinkedHashMap<String, List<Long>>();
                for (long size : asRows.sizes()) {
                    MarkedRatio found = ratios.get(new RowKey("", workload.name(), size, server));
                    if (found != null) {
                        sizesByVerdict
                                .computeIfAbsent(verdict(found.ratio()), unused -> new ArrayList<>())
                                .add(size);
                    }
                }
                if (!sizesByVerdict.isEmpty()) {
                    answers.put(server + ", " + workload.name(), sentences(sizesByVerdict, workload.unit()));
                }
            }
        }
        return answers;
    }

    private static String verdict(Ratio ratio) {
        if (ratio.isLevel() == Finding.Verdict.HOLDS) {
            return "They are level";
        } else if (ratio.low() > 1) {
            return "PVA is faster";
        }
        return ratio.high() < 1 ? "CA is faster" : "The run cannot tell";
    }

    private static String sentences(Map<String, List<Long>> sizesByVerdict, String unit) {
        return sizesByVerdict.entrySet().stream()
                .map(each -> each.getKey() + " with " + listed(each.getValue()) + " " + unit
                        + (each.getValue().equals(List.of(1L)) ? "." : "s."))
                .collect(Collectors.joining(" "));
    }

    private static String listed(List<Long> sizes) {
        List<String> words = sizes.stream().map(NumberText::whole).toList();
        int last = words.size() - 1;
        return last == 0 ? words.get(0) : String.join(", ", words.subList(0, last)) + " and " + words.get(last);
    }

    Optional<String> plot() {
        return Plot.ofRatios(asRows, FIGURE);
    }

    ReportTable table() {
        var headings = new ArrayList<>(List.of("", "size"));
        headings.addAll(asRows.servers());
        headings.add("");
        var lines = new ArrayList<List<String>>();
        for (RowKey key : asRows.cases()) {
            var line = new ArrayList<>(List.of(key.series(), NumberText.whole(key.size())));
            asRows.servers().forEach(server -> line.add(Objects.toString(ratios.get(key.on(server)), "")));
            line.add("");
            lines.add(line);
        }
        return new ReportTable(headings, 1, lines);
    }
}

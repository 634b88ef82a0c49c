package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.Finding;
import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The tables and notes that every form of report shares. */
final class ReportTables {
    private static final List<String> CASE = List.of("test", "series", "size");

    private ReportTables() {}

    /** A line for each row, with all the suite's columns. */
    static ReportTable details(Section suite) {
        var headings = new ArrayList<>(CASE);
        headings.add("server");
        suite.columns().forEach(column -> headings.add(column.label()));

        headings.add("");
        var lines = new ArrayList<List<String>>();
        for (Row row : suite.rows()) {
            List<String> line = caseOf(suite, row.key());
            line.add(row.key().server());
            Optional<RowMetric> headline = suite.columns().stream()
                    .filter(column -> row.get(column).isPresent())
                    .findFirst();
            for (RowMetric column : suite.columns()) {
                boolean leads = headline.equals(Optional.of(column));
                line.add(row.get(column)
                        .map(each -> leads ? withError(each) : NumberText.of(each.value()))
                        .orElse(""));
            }
            line.add(
                    row.status() == Row.Status.OK
                            ? row.warnings().stream().map(ReportTables::word).collect(Collectors.joining(", "))
                            : row.status() + ": " + row.reason());
            lines.add(line);
        }
        return new ReportTable(headings, CASE.size() + 1, lines).trimmed();
    }

    private static List<String> caseOf(Section suite, RowKey key) {
        boolean oneTest = suite.rows().stream().allMatch(row -> row.key().test().equals(key.test()));
        return new ArrayList<>(List.of(oneTest ? "" : key.test(), key.series(), NumberText.whole(key.size())));
    }

    static String withError(Estimate estimate) {
        return (NumberText.of(estimate.value()) + " " + NumberText.error(estimate)).strip();
    }

    static String marks(Row row) {
        return row.warnings().stream().map(ReportTables::mark).collect(Collectors.joining());
    }

    static ReportTable findings(Section suite) {
        List<String> claims = suite.findings().stream().map(Finding::claim).toList();
        var said = new HashSet<String>();
        var lines = new ArrayList<List<String>>();
        for (Finding finding : suite.findings().stream()
                .sorted(Comparator.comparing(each -> claims.indexOf(each.claim())))
                .toList()) {
            String claim = said.add(finding.claim()) ? finding.claim() : "";
            lines.add(List.of(claim, finding.server(), finding.verdict().toString(), finding.evidence()));
        }
        return new ReportTable(List.of("claim", "server", "verdict", "evidence (95% interval)"), 3, lines);
    }

    /** What the reader should know before trusting the figures. */
    static List<String> cautions(Results results) {
        var cautions = new ArrayList<String>();
        if (!results.complete()) {
            cautions.add("The run was stopped: some rows are missing, or have fewer rounds.");
        }
        List<Row> rows = results.suites().stream()
                .flatMap(suite -> suite.rows().stream())
                .toList();
        long failed =
                rows.stream().filter(row -> row.status() == Row.Status.FAILED).count();
        if (failed > 0) {
            cautions.add(failed + " of " + rows.size() + " rows failed.");
        }
        for (Row.Warning warning : Row.Warning.values()) {
            long count = rows.stream()
                    .filter(row -> row.warnings().contains(warning))
                    .count();
            if (count > 0) {
                cautions.add("In " + count + " of " + rows.size() + " rows, marked " + word(warning) + " or "
                        + mark(warning) + ", " + warning.meaning() + ".");
            }
        }
        return cautions;
    }

    /** Why rows have no figures, with each reason once. */
    static List<String> gaps(Section suite) {
        return suite.rows().stream()
                .filter(row -> row.status() != Row.Status.OK)
                .map(row -> (row.status() == Row.Status.FAILED ? "Failed on " : "Skipped on ")
                        + row.key().server() + ": " + row.reason())
                .distinct()
                .toList();
    }

    /** How the run was made, under headings. */
    static Map<String, String> setting(Results results) {
        Machine machine = results.machine();
        Effort effort = results.effort();
        var setting = new LinkedHashMap<String, String>();
        setting.put(
                "Run",
                "Kicker " + results.kicker() + ", started " + results.started() + ", " + results.seconds() + " s");
        setting.put(
                "Machine",
                machine.processor() + ", " + machine.cores() + " cores, "
                        + Math.round(machine.memoryMegabytes() / 1024.0) + " GB, " + machine.system());
        setting.put("JDK", (machine.jdk() + " " + String.join(" ", machine.jvmFlags())).strip());
        setting.put(
                "Method",
                "up to " + effort.rounds() + " rounds of " + NumberText.of(effort.turnSeconds()) + " s turns, after "
                        + NumberText.of(effort.warmUpSeconds()) + " s of warm-up for each server and suite;"
                        + " geometric means with 95% confidence intervals");
        results.servers().forEach((name, command) -> setting.put("Server " + name, command));
        return setting;
    }

    private static String word(Row.Warning warning) {
        return warning.name().toLowerCase(Locale.ROOT);
    }

    private static String mark(Row.Warning warning) {
        return warning == Row.Warning.CLIENT ? "†" : "‡";
    }
}

package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.Finding;
import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The tables and notes that every form of report shares. */
final class ReportTables {

    private static final double GOOD_ERROR = 0.1;
    private static final String REMEDY =
            "To lessen the noise, stop other work on the machine, leave the servers pinned, and give the run more --minutes, or fewer rows with --only.";

    private ReportTables() {}

    /** A line for each row, with all the suite's columns. */
    static ReportTable details(Section suite) {
        var headings = new ArrayList<>(List.of("test", "series", "size", "server"));
        int names = headings.size();
        suite.columns().forEach(column -> headings.add(column.label()));

        headings.add("");
        var lines = new ArrayList<List<String>>();
        boolean oneTest =
                suite.rows().stream().map(row -> row.key().test()).distinct().count() == 1;
        for (Row row : suite.rows()) {
            RowKey key = row.key();
            var line = new ArrayList<>(
                    List.of(oneTest ? "" : key.test(), key.series(), NumberText.whole(key.size()), key.server()));
            boolean first = true;
            for (RowMetric column : suite.columns()) {
                Estimate estimate = row.get(column).orElse(null);
                line.add(estimate == null ? "" : first ? withError(estimate) : NumberText.of(estimate.value()));
                first &= estimate == null;
            }
            line.add(
                    row.status() == Row.Status.OK
                            ? row.warnings().stream().map(ReportTables::word).collect(Collectors.joining(", "))
                            : row.status() + ": " + row.reason());
            lines.add(line);
        }
        return new ReportTable(headings, names, lines).trimmed();
    }

    static String withError(Estimate estimate) {
        return (NumberText.of(estimate.value()) + " " + NumberText.error(estimate)).strip();
    }

    static ReportTable findings(Section suite) {
        var byClaim = new LinkedHashMap<String, List<List<String>>>();
        for (Finding finding : suite.findings()) {
            List<List<String>> ofClaim = byClaim.computeIfAbsent(finding.claim(), claim -> new ArrayList<>());
            String claim = ofClaim.isEmpty() ? finding.claim() : "";
            ofClaim.add(List.of(claim, finding.server(), finding.verdict().toString(), finding.evidence()));
        }
        List<List<String>> lines =
                byClaim.values().stream().flatMap(List::stream).toList();
        return new ReportTable(List.of("claim", "server", "verdict", "evidence (95% interval)"), 3, lines);
    }

    /** What the reader should know before trusting the figures. */
    static List<String> cautions(Results results) {
        var cautions = new ArrayList<String>();
        if (!results.complete()) {
            cautions.add("The run was stopped: some rows are missing, or have fewer rounds.");
        }
        List<Row> all = results.rows();
        for (Row.Status status : List.of(Row.Status.FAILED, Row.Status.SKIPPED)) {
            long count = all.stream().filter(row -> row.status() == status).count();
            if (count > 0) {
                cautions.add(count + " of " + all.size() + " rows "
                        + (status == Row.Status.FAILED ? "failed." : "were skipped."));
            }
        }
        long measured = all.stream().filter(Row::isMeasured).count();
        long good = results.suites().stream()
                .flatMap(
                        suite -> suite.rows().stream().filter(Row::isMeasured).flatMap(row -> suite.lead(row).stream()))
                .filter(lead -> lead.error() <= GOOD_ERROR)
                .count();
        if (measured > 0) {
            cautions.add(
                    good + " of " + measured + " measured rows are within ±" + Math.round(100 * GOOD_ERROR) + "%.");
        }
        for (Row.Warning warning : Row.Warning.values()) {
            long count =
                    all.stream().filter(row -> row.warnings().contains(warning)).count();
            if (count > 0) {
                cautions.add("In " + count + " of " + measured + " measured rows, marked " + word(warning) + " or "
                        + warning.mark() + ", " + warning.meaning() + ". Their ratios have the same mark.");
            }
        }
        if (good < measured || all.stream().anyMatch(row -> row.warnings().contains(Row.Warning.NOISY))) {
            cautions.add("A ratio also has ‡ if its interval spans over a factor of 1.5. " + REMEDY);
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
                        + NumberText.of(effort.warmUpSeconds()) + " s of warm-up in each suite;"
                        + " geometric means with 95% confidence intervals");
        results.servers()
                .forEach((name, command) -> setting.put(
                        "Server " + name, command + "; " + results.versions().getOrDefault(name, "version unknown")));
        setting.put(
                "Client",
                "kicker bench of Kicker " + results.kicker() + ", on that machine and JDK; each suite says more");
        setting.put("Placement", placements(results));
        return setting;
    }

    private static String placements(Results results) {
        Map<String, String> suites = results.suites().stream()
                .collect(Collectors.groupingBy(
                        suite -> suite.placement().isEmpty() ? "not recorded" : suite.placement(),
                        LinkedHashMap::new,
                        Collectors.mapping(Section::name, Collectors.joining(", "))));
        return suites.entrySet().stream()
                .map(each -> each.getKey() + (suites.size() > 1 ? " in " + each.getValue() : ""))
                .collect(Collectors.joining("; "));
    }

    private static String word(Row.Warning warning) {
        return warning.name().toLowerCase(Locale.ROOT);
    }
}

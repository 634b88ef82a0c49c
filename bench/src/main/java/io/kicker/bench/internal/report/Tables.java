package io.kicker.bench.internal.report;

import io.kicker.bench.internal.result.Effort;
import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.Finding;
import io.kicker.bench.internal.result.Key;
import io.kicker.bench.internal.result.Machine;
import io.kicker.bench.internal.result.Metric;
import io.kicker.bench.internal.result.Numbers;
import io.kicker.bench.internal.result.Results;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.result.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** The tables and notes that every form of report shares. */
final class Tables {
    private static final List<String> CASE = List.of("test", "series", "size");

    private Tables() {}

    /** A line for each row, with all the suite's columns. */
    static Table details(Section suite) {
        var headings = new ArrayList<>(CASE);
        headings.add("server");
        suite.columns().forEach(column -> headings.add(column.label()));
        headings.add(CASE.size() + 2, "error");
        headings.add("");
        var lines = new ArrayList<List<String>>();
        for (Row row : suite.rows()) {
            List<String> line = caseOf(suite, row.key());
            line.add(row.key().server());
            suite.columns()
                    .forEach(column -> line.add(
                            row.get(column).map(e -> Numbers.of(e.value())).orElse("")));
            line.add(
                    CASE.size() + 2,
                    row.get(suite.columns().get(0)).map(Numbers::error).orElse(""));
            line.add(
                    row.status() == Row.Status.OK
                            ? row.warnings().stream().map(Tables::word).collect(Collectors.joining(", "))
                            : row.status() + ": " + row.reason());
            lines.add(line);
        }
        return new Table(headings, CASE.size() + 1, lines).trimmed();
    }

    /** Whether there are several servers to set side by side. */
    static boolean isContest(Section suite) {
        return new Rows(suite.rows()).servers().size() > 1;
    }

    /** A line for each case, with the servers side by side, and the first one's lead over the best of the others. */
    static Table sideBySide(Section suite, List<String> rivals) {
        var rows = new Rows(suite.rows());
        Metric headline = suite.columns().get(0);
        var headings = new ArrayList<>(CASE);
        rows.servers().forEach(server -> headings.add(server + ", " + headline.label()));
        headings.addAll(List.of("speed ratio", "CPU ratio", ""));
        var lines = new LinkedHashMap<List<String>, List<String>>();
        for (Row row : suite.rows()) {
            List<String> line = caseOf(suite, row.key());
            List<String> name = List.copyOf(line);
            rows.servers()
                    .forEach(server -> line.add(rows.find(on(server, row.key()))
                            .map(each -> cell(each, headline))
                            .orElse("")));
            line.add(lead(rows, row.key(), rivals, Metric.RATE, (own, other) -> own / other));
            line.add(lead(rows, row.key(), rivals, Metric.SERVER_CPU, (own, other) -> other / own));
            line.add("");
            lines.putIfAbsent(name, line);
        }
        return new Table(headings, CASE.size() - 1, List.copyOf(lines.values())).trimmed();
    }

    private static List<String> caseOf(Section suite, Key key) {
        boolean oneTest = suite.rows().stream().allMatch(row -> row.key().test().equals(key.test()));
        return new ArrayList<>(List.of(oneTest ? "" : key.test(), key.series(), Numbers.whole(key.size())));
    }

    private static Key on(String server, Key key) {
        return new Key(key.test(), key.series(), key.size(), server);
    }

    private static String cell(Row row, Metric metric) {
        if (row.status() != Row.Status.OK) {
            return row.status() == Row.Status.FAILED ? "FAILED" : "skipped";
        }
        String marks = row.warnings().stream().map(Tables::mark).collect(Collectors.joining());
        return row.get(metric)
                .map(e -> (Numbers.of(e.value()) + " " + Numbers.error(e) + " " + marks).strip())
                .orElse("");
    }

    private static String lead(
            Rows rows, Key key, List<String> rivals, Metric metric, BiFunction<Double, Double, Double> ratio) {
        Optional<Estimate> own = rivals.stream().findFirst().flatMap(first -> rows.get(on(first, key), metric));
        return own.flatMap(first -> rivals.stream()
                        .skip(1)
                        .flatMap(other -> rows.get(on(other, key), metric).stream())
                        .map(other -> ratio.apply(first.value(), other.value()))
                        .min(Comparator.naturalOrder()))
                .map(Numbers::of)
                .orElse("");
    }

    static Table findings(Section suite) {
        List<String> claims = suite.findings().stream().map(Finding::claim).toList();
        List<List<String>> lines = suite.findings().stream()
                .sorted(Comparator.comparing(finding -> claims.indexOf(finding.claim())))
                .map(finding -> List.of(
                        finding.claim(), finding.server(), finding.verdict().toString(), finding.evidence()))
                .toList();
        return new Table(List.of("claim", "server", "verdict", "evidence (95% interval)"), 3, lines);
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

    /** Says what the last two columns of {@link #sideBySide} are; empty if there is only one server. */
    static Optional<String> ratioNote(List<String> rivals) {
        return rivals.size() < 2
                ? Optional.empty()
                : Optional.of(
                        "The speed ratio is " + rivals.get(0) + "'s rate over the best of the others'. The CPU ratio"
                                + " is the least CPU per operation of the others over " + rivals.get(0) + "'s.");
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
                effort.rounds() + " rounds of " + Numbers.of(effort.turnSeconds()) + " s turns, after "
                        + Numbers.of(effort.warmUpSeconds()) + " s of warm-up for each server and suite;"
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

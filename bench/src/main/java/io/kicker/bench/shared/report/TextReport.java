package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Results for a terminal. */
public final class TextReport {
    private TextReport() {}

    public static String of(Results results) {
        var text = new StringBuilder();
        var protocols = new ProtocolRatios(results);
        if (!protocols.answers().isEmpty()) {
            text.append(ProtocolRatios.QUESTION + "\n" + facts(protocols.answers()) + "\n" + ProtocolRatios.UNIT + "\n"
                    + protocols.table().text() + "\n");
        }
        for (Section suite : results.suites()) {
            text.append(suite.name() + ": " + Markup.plain(suite.title()) + "\n")
                    .append(ReportTables.details(suite).text())
                    .append('\n');
            if (!suite.findings().isEmpty()) {
                text.append(ReportTables.findings(suite).text()).append('\n');
            }
        }
        var serverRatios = new ServerRatios(results);
        serverRatios
                .summary()
                .ifPresent(summary -> text.append(Markup.plain(serverRatios.meaning()) + "\n" + summary.text() + "\n"));
        text.append(facts(ReportTables.setting(results))).append('\n');
        ReportTables.cautions(results).forEach(caution -> text.append(caution).append('\n'));
        return text.toString();
    }

    private static String facts(Map<String, String> byName) {
        return byName.entrySet().stream()
                .map(fact -> "  " + Markup.plain(fact.getKey() + ": " + fact.getValue()) + "\n")
                .collect(Collectors.joining());
    }

    public static String of(Comparison comparison) {
        var lines = new ArrayList<List<String>>();
        int regressions = 0;
        for (Comparison.Change change : comparison.changes()) {
            boolean worse = change.kind().isRegression();
            String kind = worse ? change.kind().name() : change.kind().name().toLowerCase(Locale.ROOT);
            lines.add(List.of(change.row(), kind, rate(change.before()), rate(change.after()), change.detail()));
            regressions += worse ? 1 : 0;
        }
        List<String> headings = List.of("row", "change", "old ops/s", "new ops/s", "new over old (99% interval)");
        return (lines.isEmpty() ? "" : new ReportTable(headings, 2, lines).text() + "\n") + "Rates compared: "
                + comparison.compared() + ". Changes beyond the noise: " + lines.size() + ". Regressions: "
                + regressions + ".\n";
    }

    private static String rate(@Nullable Double rate) {
        return rate == null ? "-" : NumberText.of(rate);
    }
}

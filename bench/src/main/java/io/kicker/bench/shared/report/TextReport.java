package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Results for a terminal. */
public final class TextReport {
    private TextReport() {}

    public static String of(Results results) {
        var text = new StringBuilder();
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
        ReportTables.cautions(results).forEach(caution -> text.append(caution).append('\n'));
        return text.toString();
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

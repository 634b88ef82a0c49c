package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Finding;
import io.kicker.text.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Cells of plain text, to be set in any of three forms. The last column is for remarks.
 *
 * @param names how many columns hold words, before those that hold figures
 */
record ReportTable(List<String> headings, int names, List<List<String>> lines) {
    private static final Map<String, String> STRESSED = Map.of(
            Finding.Verdict.HOLDS.toString(), "good", Finding.Verdict.CONTRADICTED.toString(), "bad", "FAILED", "bad");

    /** Leaves out the columns that are empty. */
    ReportTable trimmed() {
        List<Integer> kept = IntStream.range(0, headings.size())
                .filter(column -> column == headings.size() - 1
                        || lines.stream().anyMatch(line -> !line.get(column).isEmpty()))
                .boxed()
                .toList();
        return new ReportTable(
                kept.stream().map(headings::get).toList(),
                (int) kept.stream().filter(column -> column < names).count(),
                lines.stream()
                        .map(line -> kept.stream().map(line::get).toList())
                        .toList());
    }

    private boolean holdsFigures(int column) {
        return column >= names && column < headings.size() - 1;
    }

    String text() {
        var all = new ArrayList<List<String>>(List.of(headings));
        all.addAll(lines);
        all.replaceAll(line -> line.stream().map(Markup::plain).toList());
        return Columns.align(all, Integer.MAX_VALUE, this::holdsFigures)
                .map(line -> ("  " + line).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }

    String markdown() {
        var text = new StringBuilder(markdown(headings)).append('|');
        IntStream.range(0, headings.size()).forEach(column -> text.append(holdsFigures(column) ? " ---: |" : " --- |"));
        text.append('\n');
        lines.forEach(line -> text.append(markdown(line)));
        return text.toString();
    }

    private static String markdown(List<String> cells) {
        return "| " + String.join(" | ", cells.stream().map(Markup::markdown).toList()) + " |\n";
    }

    String html() {
        var html = new StringBuilder("<div class=\"table\"><table>\n<thead>")
                .append(html("th", headings))
                .append("</thead>\n");
        lines.forEach(line -> html.append(html("td", line)));
        return html.append("</table></div>\n").toString();
    }

    private String html(String tag, List<String> cells) {
        var html = new StringBuilder("<tr>");
        for (int column = 0; column < cells.size(); column++) {
            String kind = holdsFigures(column) ? " class=\"figure\"" : column < names ? "" : " class=\"remark\"";
            String text = Markup.html(cells.get(column));
            String stress = STRESSED.get(text);
            html.append("<" + tag + kind + ">"
                    + (stress == null ? text : "<b class=\"" + stress + "\">" + text + "</b>") + "</" + tag + ">");
        }
        return html.append("</tr>\n").toString();
    }
}

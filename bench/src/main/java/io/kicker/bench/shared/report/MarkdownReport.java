package io.kicker.bench.shared.report;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Results as a Markdown file, with a file for each plot. */
final class MarkdownReport implements Page {
    private final StringBuilder text = new StringBuilder("# " + ReportOutline.TITLE + "\n");
    private final Map<String, String> files = new LinkedHashMap<>();

    private MarkdownReport() {}

    /** The contents of each file, by its name. */
    static Map<String, String> files(Results results) {
        var page = new MarkdownReport();
        ReportOutline.write(results, page);
        page.files.put("report.md", page.text.toString());
        return page.files;
    }

    @Override
    public void heading(String id, String heading) {
        text.append("\n## " + Markup.markdown(heading) + "\n");
    }

    @Override
    public void paragraph(String paragraph) {
        text.append("\n" + Markup.markdown(paragraph) + "\n");
    }

    @Override
    public void caution(String caution) {
        text.append("\n> " + Markup.markdown(caution) + "\n");
    }

    @Override
    public void facts(Map<String, String> byName) {
        text.append('\n');
        byName.forEach(
                (name, fact) -> text.append("- **" + Markup.markdown(name) + ":** " + Markup.markdown(fact) + "\n"));
    }

    @Override
    public void table(ReportTable table) {
        text.append('\n').append(table.markdown());
    }

    @Override
    public void result(String title, String unit, String fileName, Optional<String> svg, ReportTable table) {
        svg.ifPresent(plot -> {
            files.put(fileName, plot);
            text.append("\n![" + Markup.markdown(title) + "](" + fileName + ")\n");
        });
        details(title + " (" + unit + ")", table);
    }

    @Override
    public void details(String title, ReportTable table) {
        paragraph(title + ":");
        table(table);
    }
}

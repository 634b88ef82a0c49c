package io.kicker.bench.shared.report;

import java.util.Map;
import java.util.Optional;

/** Results as one web page that needs no other file. */
final class HtmlReport implements Page {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <style>
            body { font: 15px/1.5 Helvetica, Arial, sans-serif; color: #222; background: #fff;
                   max-width: 1280px; margin: 2em auto; padding: 0 1em }
            h2 { margin-top: 2em; border-bottom: 1px solid #ccc }
            p, dl { max-width: 60em }
            dl { display: grid; grid-template-columns: max-content auto; gap: .1em 1.5em }
            dt { color: #666 }
            dd { margin: 0; overflow-wrap: anywhere }
            nav a { margin-right: 1em; white-space: nowrap; color: #0072b2 }
            .caution { background: #fff6e0; border-left: 4px solid #e69f00; padding: .4em .8em; margin: .5em 0 }
            .result { display: flex; flex-wrap: wrap; gap: 0 1em; align-items: flex-start; margin: 1.5em 0 }
            .result .table { margin: 0; max-width: 100% }
            .result > div { flex: 1 1 30em; min-width: 0 }
            .result table { font-size: 13px }
            .result th, .result td { padding: .15em .5em }
            .unit { margin: .5em .5em .2em; color: #666; font-size: 13px }
            h3 { font-size: 14px; margin: .5em; flex-basis: 100% }
            .good { color: #00704f }
            .bad { color: #b34700 }
            svg { max-width: 100%; height: auto }
            .table { overflow-x: auto; margin: 1em 0 }
            table { border-collapse: collapse; font-size: 14px }
            th, td { text-align: left; padding: .2em .8em; border-bottom: 1px solid #e8e8e8; vertical-align: top }
            th { border-bottom-color: #777; vertical-align: bottom }
            .result td:first-child { white-space: nowrap }
            td.figure { white-space: nowrap; font-variant-numeric: tabular-nums }
            .figure { text-align: right }
            .remark { color: #555 }
            summary { cursor: pointer; color: #0072b2 }
            </style>
            """;

    private final StringBuilder contents = new StringBuilder();
    private final StringBuilder body = new StringBuilder();

    private HtmlReport() {}

    static String of(Results results) {
        var page = new HtmlReport();
        ReportOutline.write(results, page);
        return HEAD + element("title", ReportOutline.TITLE) + element("h1", ReportOutline.TITLE) + "<nav>\n"
                + page.contents + "</nav>\n" + page.body + "</html>\n";
    }

    @Override
    public void heading(String id, String text) {
        contents.append("<a href=\"#" + id + "\">" + Markup.html(text) + "</a>\n");
        body.append("<h2 id=\"" + id + "\">" + Markup.html(text) + "</h2>\n");
    }

    @Override
    public void paragraph(String text) {
        body.append(element("p", text));
    }

    @Override
    public void caution(String text) {
        body.append("<p class=\"caution\">" + Markup.html(text) + "</p>\n");
    }

    @Override
    public void facts(Map<String, String> byName) {
        body.append("<dl>\n");
        byName.forEach((name, text) -> body.append(element("dt", name)).append(element("dd", text)));
        body.append("</dl>\n");
    }

    @Override
    public void table(ReportTable table) {
        body.append(table.html());
    }

    @Override
    public void result(String title, String unit, String fileName, Optional<String> svg, ReportTable table) {
        body.append("<div class=\"result\">\n")
                .append(svg.orElse(element("h3", title)))
                .append("<div><p class=\"unit\">" + Markup.html(unit) + "</p>")
                .append(table.html())
                .append("</div></div>\n");
    }

    @Override
    public void details(String title, ReportTable table) {
        body.append("<details>")
                .append(element("summary", title))
                .append(table.html())
                .append("</details>\n");
    }

    private static String element(String tag, String text) {
        return "<" + tag + ">" + Markup.html(text) + "</" + tag + ">\n";
    }
}

package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.Section;

/** Results as one web page that needs no other file. */
final class HtmlReport {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>EPICS benchmark report</title>
            <style>
            body { font: 15px/1.5 Helvetica, Arial, sans-serif; color: #222; background: #fff;
                   max-width: 1280px; margin: 2em auto; padding: 0 1em }
            h2 { margin-top: 2em; border-bottom: 1px solid #ccc }
            p, dl { max-width: 56em }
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
            <h1>EPICS benchmark report</h1>
            """;

    private static final String METHOD = """
            <h2>Reading this report</h2>
            <p>Every server has the same records and gets the same requests from the same client. They take short turns,
            in an order that changes each round, and each turn has new connections. Replies are checked: a row with a
            wrong or missing one has failed, and shows no rate. Error bars and ± are 95% confidence intervals over the
            rounds. CPU time covers all threads, in the kernel too. The loopback limit is the rate at which two threads
            exchange the same bytes over TCP without looking at them.</p>
            <p>A claim <em>holds</em> or <em>does not hold</em> only if the whole interval says so. Two rates are level
            if they are within a quarter of each other. The papers measured other programs on other machines, so a
            verdict is on whether their finding carries over to this run.</p>
            """;

    private HtmlReport() {}

    static String of(Results results) {
        var html = new StringBuilder(HEAD).append("<dl>\n");
        ReportTables.setting(results)
                .forEach((name, text) -> html.append(element("dt", name)).append(element("dd", text)));
        html.append("</dl>\n");
        ReportTables.cautions(results)
                .forEach(caution -> html.append("<p class=\"caution\">" + Markup.html(caution) + "</p>\n"));
        html.append("<nav>\n");
        for (Section suite : results.suites()) {
            html.append("<a href=\"#" + suite.name() + "\">" + Markup.html(suite.title()) + "</a>\n");
        }
        html.append("</nav>\n");
        var serverRatios = new ServerRatios(results);
        serverRatios
                .summary()
                .ifPresent(summary -> html.append(element("h2", "At a glance"))
                        .append(element("p", serverRatios.meaning()))
                        .append(summary.html()));
        results.suites().forEach(suite -> html.append(section(suite, serverRatios)));
        return html.append(METHOD).append("</html>\n").toString();
    }

    private static String section(Section suite, ServerRatios serverRatios) {
        var html = new StringBuilder("<h2 id=\"" + suite.name() + "\">" + Markup.html(suite.title()) + "</h2>\n");
        html.append(element("p", suite.description()));
        for (Figure figure : suite.figures()) {
            serverRatios
                    .of(suite, figure)
                    .ifPresent(table -> html.append("<div class=\"result\">\n")
                            .append(Plot.of(suite, figure).orElse(element("h3", figure.title())))
                            .append("<div><p class=\"unit\">"
                                    + Markup.html(figure.metric().label()) + "</p>")
                            .append(table.html())
                            .append("</div></div>\n"));
        }
        ReportTables.gaps(suite).forEach(gap -> html.append("<p class=\"remark\">" + Markup.html(gap) + "</p>\n"));
        if (!suite.findings().isEmpty()) {
            html.append(ReportTables.findings(suite).html());
        }
        html.append("<details>").append(element("summary", "Every row in detail"));
        return html.append(ReportTables.details(suite).html())
                .append("</details>\n")
                .toString();
    }

    private static String element(String tag, String text) {
        return "<" + tag + ">" + Markup.html(text) + "</" + tag + ">\n";
    }
}

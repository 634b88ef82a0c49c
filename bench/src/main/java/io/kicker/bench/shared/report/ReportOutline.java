package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.Section;
import java.util.List;
import java.util.Locale;

/** What a report says, and in which order. */
final class ReportOutline {
    static final String TITLE = "EPICS benchmark report";

    private static final List<String> METHOD = List.of("""
            Every server has the same records and gets the same requests from the same client. They take short \
            turns, in an order that changes each round, and each turn has new connections. Replies are checked: a \
            row with a wrong or missing one has failed, and shows no rate. Error bars, ± and the ranges in brackets \
            are 95% confidence intervals over the rounds. CPU time covers all threads, in the kernel too. The \
            loopback limit is the rate at which two threads exchange the same bytes over TCP without looking at them.""", """
            A claim holds, or does not hold, only if the whole interval says so. Two rates are level if they are \
            within a quarter of each other. The papers measured other programs on other machines, so a verdict is on \
            whether their finding carries over to this run.""");

    private final Results results;
    private final ServerRatios serverRatios;
    private final Page page;

    private ReportOutline(Results results, Page page) {
        this.results = results;
        this.page = page;
        serverRatios = new ServerRatios(results);
    }

    static void write(Results results, Page page) {
        new ReportOutline(results, page).write();
    }

    private void write() {
        var protocols = new ProtocolRatios(results);
        if (!protocols.answers().isEmpty()) {
            page.heading("ca-or-pva", ProtocolRatios.QUESTION);
            page.paragraph(ProtocolRatios.MEANING);
            page.facts(protocols.answers());
            page.result(
                    ProtocolRatios.FIGURE.title(),
                    ProtocolRatios.UNIT,
                    "ca-or-pva.svg",
                    protocols.plot(),
                    protocols.table());
        }
        page.heading("this-run", "This run");
        page.facts(ReportTables.setting(results));
        ReportTables.cautions(results).forEach(page::caution);
        serverRatios.summary().ifPresent(summary -> {
            page.heading("servers", "Server against server");
            page.paragraph(serverRatios.meaning());
            page.table(summary);
        });
        results.suites().forEach(this::write);
        page.heading("reading", "Reading this report");
        METHOD.forEach(page::paragraph);
    }

    private void write(Section suite) {
        page.heading(suite.name(), suite.title());
        page.paragraph(suite.description());
        if (!suite.placement().isEmpty()) {
            page.paragraph("Client: " + suite.client() + ". Placement: " + suite.placement() + ".");
        }
        for (Figure figure : suite.figures()) {
            serverRatios
                    .of(suite, figure)
                    .ifPresent(table -> page.result(
                            figure.title(),
                            figure.metric().label(),
                            fileName(suite, figure),
                            Plot.of(suite, figure),
                            table));
        }
        ReportTables.gaps(suite).forEach(page::paragraph);
        if (!suite.findings().isEmpty()) {
            page.table(ReportTables.findings(suite));
        }
        page.details("Every row in detail", ReportTables.details(suite));
    }

    private static String fileName(Section suite, Figure figure) {
        String test = suite.name().equals(figure.test()) ? "" : "-" + figure.test();
        return (suite.name() + test + "-" + figure.metric().key())
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^a-z0-9]+", "-")
                + ".svg";
    }
}

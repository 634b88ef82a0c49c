package io.kicker.bench.shared.report;

import static io.kicker.bench.internal.result.Samples.failed;
import static io.kicker.bench.internal.result.Samples.results;
import static io.kicker.bench.internal.result.Samples.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class ReportTest {
    private static final Results RESULTS = results(
            row("CA", 1, "kicker", 1000, 1000),
            row("CA", 1, "base", 100, 100),
            row("CA", 1, "pvxs", 250, 250),
            row("CA", 10, "kicker", 100, 100),
            failed("CA", 10, "base", "<script>alert(1)</script> | \033[2J"),
            row("CA", 100, "kicker", 10, 10));

    @TempDir
    Path folder;

    private String written(String name) throws IOException {
        new ReportFolder(folder).write(RESULTS);
        return Files.readString(folder.resolve(name));
    }

    @Test
    void thePageStandsAloneAndKeepsAServersWordsAsText() throws IOException {
        assertThat(written("report.html"))
                .contains("<svg", "&lt;script&gt;alert(1)", "1 of 6 rows failed", "Some CPU")
                .doesNotContain("<script", " src=", "<link");
    }

    @Test
    void theRatioIsToTheBestOfTheOthers() throws IOException {
        assertThat(written("report.md"))
                .contains(
                        "| CA | 1 | 1,000 ±0% | 100 ±0% | 250 ±0% | 4 (4 to 4) |",
                        "| CA | 10 | 100 ±0% | FAILED |  |  |", "(array-get-rate.svg)");
    }

    @Test
    void aVariationIsSetAgainstTheOthersPlainLineInTheSummary() {
        Results results = results(
                row("CA", 1, "kicker", 200, 200),
                row("CA", 10, "kicker", 50, 50),
                row("CA, low latency", 1, "kicker", 300, 300),
                row("CA", 1, "base", 100, 100),
                row("CA", 10, "base", 100, 100));
        assertThat(TextReport.of(results))
                .containsPattern("CA +0.5 \\(0.5 to 0.5\\) +10 +2 \\(2 to 2\\) +1\n")
                .containsPattern("CA, low latency +3 \\(3 to 3\\)\n");
    }

    @Test
    void theReportOpensWithWhichProtocolIsFasterOnEachServer() throws IOException {
        // Kicker leads by more over PVA, though PVA is its slower protocol.
        new ReportFolder(folder)
                .write(results(
                        row("CA", 1, "kicker", 200, 200), row("PVA", 1, "kicker", 100, 100),
                        row("CA", 10, "kicker", 200, 200), row("PVA", 10, "kicker", 150, 150),
                        row("CA", 100, "kicker", 100, 100), row("PVA", 100, "kicker", 110, 110),
                        row("CA", 1, "base", 10, 10), row("PVA", 1, "base", 20, 20),
                        row("CA", 10, "base", 100, 150), row("PVA", 10, "base", 100, 150)));

        assertThat(Files.readString(folder.resolve("report.md")))
                .startsWith("# EPICS benchmark report\n\n## CA or PVA?")
                .contains(
                        "**kicker, arrays:** CA is faster with 1 and 10 doubles. They are level with 100 doubles.",
                        "**base, arrays:** PVA is faster with 1 double. The run cannot tell with 10 doubles.",
                        "| arrays | 1 | 0.5 (0.5 to 0.5) | 2 (2 to 2) |",
                        "| arrays | 10 | 0.75 (0.75 to 0.75) | 1 (0.291 to 3.43) ‡ |");
        assertThat(folder.resolve("ca-or-pva.svg")).content().contains("kicker arrays at 10: 0.75");
    }

    @Test
    void aRatioHasTheMarksOfItsRowsAndSkippedRowsAreNotCountedAsQuiet() {
        Row plain = row("CA", 1, "base", 100, 100);
        var noisy = new Row(plain.key(), Row.Status.OK, null, plain.metrics(), List.of(Row.Warning.NOISY));
        Row skipped = Row.without(plain.key().in("PVA"), Row.Status.SKIPPED, "no PVA");

        assertThat(TextReport.of(results(row("CA", 1, "kicker", 200, 200), noisy, skipped)))
                .contains("2 (2 to 2) ‡", "In 1 of 2 measured rows", "1 of 3 rows were skipped", "stop other work");
    }

    @Test
    void markdownAndHtmlHaveTheSameWords() throws IOException {
        String markdown = written("report.md").replaceAll("\\]\\(\\S+\\.svg\\)", "");
        String html = written("report.html").replaceAll("(?s)<(style|svg).*?</\\1>|<[^>]*>|&\\w+;", " ");

        assertThat(words(html)).hasSameElementsAs(words(markdown));
        assertThat(markdown)
                .contains(
                        "One operation is one array.",
                        "./base; EPICS R7.0.9",
                        "Client: a thread. Placement: nothing pinned.");
    }

    private static List<String> words(String text) {
        return Pattern.compile("[\\w±†‡]+")
                .matcher(text)
                .results()
                .map(word -> word.group())
                .toList();
    }

    @Test
    void aPowerLawIsAStraightLineAndAFailureHasNoPoint() throws Exception {
        written("array-get-rate.svg");
        NodeList dots = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("array-get-rate.svg").toFile())
                .getElementsByTagName("circle");
        assertThat(dots.getLength()).isEqualTo(5);
        for (String coordinate : new String[] {"cx", "cy"}) {
            double step = at(dots, 1, coordinate) - at(dots, 0, coordinate);
            assertThat(step)
                    .isGreaterThan(50)
                    .isCloseTo(at(dots, 2, coordinate) - at(dots, 1, coordinate), within(0.2));
        }
    }

    private static double at(NodeList dots, int index, String coordinate) {
        return Double.parseDouble(((Element) dots.item(index)).getAttribute(coordinate));
    }

    @Test
    void theTerminalShowsAFailureInPlaceOfARate() {
        assertThat(TextReport.of(RESULTS))
                .containsPattern("base +FAILED: <script>")
                .doesNotContain("\033");
    }

    @Test
    void aStoredRunIsShownWithItsCostsInvertedAndItsZerosKept() throws Exception {
        new ReportFolder(folder)
                .write(ResultsJson.read(
                        Path.of(Samples.class.getResource("version-1.json").toURI())));
        assertThat(Files.readString(folder.resolve("report.md")))
                .contains(
                        "| Memory | IOC | 0.25 (no interval) ‡ |",
                        "**Placement:** not recorded",
                        "| CA get | 0 |",
                        "Failed on base: the server has stopped answering");
    }

    @Test
    void aFolderThatCannotBeUsedIsRefusedAtOnce() throws IOException {
        Path file = Files.createFile(folder.resolve("taken"));
        assertThatIOException().isThrownBy(() -> new ReportFolder(file)).withMessageEndingWith("taken is not a folder");
    }
}

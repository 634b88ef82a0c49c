package io.kicker.bench.shared.report;

import static io.kicker.bench.internal.result.Samples.failed;
import static io.kicker.bench.internal.result.Samples.results;
import static io.kicker.bench.internal.result.Samples.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import io.kicker.bench.internal.result.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
                        "| CA | 1 | 1,000 ±0% | 100 ±0% | 250 ±0% | 4 |",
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
        assertThat(TextReport.of(results)).contains("CA: 0.5 (10) to 2 (1); CA, low latency: 3");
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
                        "| footprint | Memory | IOC: 0.25 |",
                        "| CA get | 0 |",
                        "Failed on base: the server has stopped answering");
    }

    @Test
    void aFolderThatCannotBeUsedIsRefusedAtOnce() throws IOException {
        Path file = Files.createFile(folder.resolve("taken"));
        assertThatIOException().isThrownBy(() -> new ReportFolder(file)).withMessageEndingWith("taken is not a folder");
    }
}

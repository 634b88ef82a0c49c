package io.kicker.bench.internal.result;

import static io.kicker.bench.internal.result.Samples.failed;
import static io.kicker.bench.internal.result.Samples.results;
import static io.kicker.bench.internal.result.Samples.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.kicker.bench.shared.report.Results;
import io.kicker.bench.shared.report.ResultsCsv;
import io.kicker.bench.shared.report.ResultsJson;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultFilesTest {
    private static final Results RESULTS =
            results(row("CA", 10, "kicker", 4, 4), failed("PVA", 10, "base", "=1+1, \"so\""));

    @TempDir
    Path folder;

    private Results read(String text) throws IOException {
        Files.writeString(folder.resolve("results.json"), text);
        return ResultsJson.read(folder);
    }

    @Test
    void jsonReadsBackWhole() throws IOException {
        assertThat(read(ResultsJson.write(RESULTS))).isEqualTo(RESULTS);
    }

    @Test
    void jsonThatAnEditorHasSavedStillReads() throws IOException {
        assertThat(read("\uFEFF" + ResultsJson.write(RESULTS).replace("\n", "\r\n")))
                .isEqualTo(RESULTS);
    }

    @Test
    void aFileOfVersion1Opens() throws IOException, URISyntaxException {
        Results stored = ResultsJson.read(
                Path.of(getClass().getResource("version-1.json").toURI()));
        Section suite = stored.suites().get(0);
        assertThat(suite.rows().get(0).get(RowMetric.RATE))
                .contains(new Estimate(100, 80.0, 125.0, List.of(91.0, 100.0, 110.0)));
        assertThat(suite.rows().get(0).warnings()).containsExactly(Row.Warning.CLIENT, Row.Warning.NOISY);
        assertThat(suite.rows()).extracting(Row::status).containsExactly(Row.Status.values());
        assertThat(suite.findings()).extracting(Finding::verdict).containsExactly(Finding.Verdict.values());
        assertThat(stored.servers()).containsEntry("base", "softIocPVA");
    }

    @Test
    void aFileOfVersion1LosesNothingWhenItIsWrittenAgain() throws IOException, URISyntaxException {
        Path stored = Path.of(getClass().getResource("version-1.json").toURI());
        var json = new ObjectMapper();
        var again = (ObjectNode) json.readTree(ResultsJson.write(ResultsJson.read(stored)));

        assertThat(again.remove("versions")).isEmpty();
        again.get("suites").forEach(suite -> ((ObjectNode) suite).remove(List.of("client", "placement")));
        assertThat(again).isEqualTo(json.readTree(stored.toFile()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version" : 1          | "version" : 2      | format version '2'
            kicker-bench-results   | other              | is not a results.json
            "suites" : [           | "suites" : [ [     | not readable
            "rows"                 | "lines"            | rows
            "value"                | "worth"            | value
            "status" : "ok"        | "status" : "fine"  | fine
            "name" : "array"       | "name" : "../x"    | a suite's name
            """)
    void aDamagedFileIsRefusedByName(String original, String changed, String cause) {
        assertThatIOException()
                .isThrownBy(() -> read(ResultsJson.write(RESULTS).replace(original, changed)))
                .withMessageContaining("results.json")
                .withMessageContaining(cause);
    }

    @Test
    void csvHasALineForEachMetricAndNoFormulas() {
        assertThat(ResultsCsv.write(RESULTS).lines())
                .containsExactly(
                        "suite,test,series,size,server,status,metric,value,low,high,rounds,note",
                        "array,get,CA,10,kicker,ok,rate,4.0,4.0,4.0,2,",
                        "array,get,PVA,10,base,failed,,,,,,\"'=1+1, \"\"so\"\"\"");
    }
}

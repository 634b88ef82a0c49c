package io.kicker.cli.internal.bench;

import static io.kicker.cli.internal.Run.kicker;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchCommandTest {
    @TempDir
    Path folder;

    @Test
    void aRunLeavesFilesThatCompareAndReportRead() throws IOException {
        Path out = folder.resolve("run");
        Run run = kicker(
                "bench",
                "codec",
                "--only",
                "encode/CA/1",
                "--rounds=2",
                "--seconds=0.01",
                "--warmup=0",
                "--out=" + out);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("B allocated/op").containsPattern("CA +1 +kicker");
        assertThat(out.toFile().list()).contains("report.html", "report.md", "results.json", "results.csv");
        assertThat(kicker("bench", "report", out.toString()).out()).isEqualTo(run.out());
        assertThat(kicker("bench", "compare", out.toString(), out.toString()).status())
                .isZero();

        String failing = Files.readString(out.resolve("results.json")).replace("\"ok\"", "\"failed\"");
        Run worse = kicker(
                "bench",
                "compare",
                out.toString(),
                Files.writeString(folder.resolve("worse.json"), failing).toString());
        assertThat(worse.status()).isOne();
        assertThat(worse.out()).containsPattern("codec/encode/CA/1/kicker +FAILS");
    }

    @Test
    void aServerThatFailsGivesStatus1() {
        Run run = kicker("bench", "array", "--server", "kicker=no-such-ioc", "--only", "CA/1");
        assertThat(run.status()).isOne();
        assertThat(run.out()).contains("FAILED", "no-such-ioc");
    }

    @Test
    void theOtherClientsAreSkippedWithAHintWhereTheyAreMissing() {
        Run run = kicker(
                Map.of("KICKER_JAVA_OPTS", "-XX:TieredStopAtLevel=1"),
                "",
                "bench",
                "clients",
                "--only=JCA over CA/1",
                "--only=core-pva over PVA/1",
                "--rounds=1",
                "--warmup=0");
        assertThat(run.status()).as(run.out()).isZero();
        assertThat(run.out().lines().filter(line -> line.matches(".*SKIPPED.*--peers.*")))
                .hasSize(2);
    }

    @Test
    void listShowsTheChosenRowsOnEveryServer() {
        assertThat(kicker("bench", "array", "--server", "base=softIocPVA", "--only", "pva/10", "--list")
                        .out()
                        .lines())
                .containsExactly("array/get/PVA/10/kicker", "array/get/PVA/10/base");
    }

    @Test
    void theDatabaseKeepsToItsPrefix() {
        assertThat(kicker("bench", "db").out().lines().skip(1))
                .isNotEmpty()
                .allMatch(line -> line.matches("record\\(\\w+, \"kicker:bench:.*"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            arrays                          | there is no suite 'arrays'; there are array,
            --server softIocPVA             | NAME=COMMAND
            --server a=x --server a=y       | two servers are named 'a'
            --server a=                     | has no command
            --remote ioc1:5064              | EPICS_CA_SERVER_PORT
            --server kicker=x --link wan    | built-in server
            --rounds 0                      | from 1 to 100 rounds
            --seconds NaN                   | from 0.01 to 60 seconds
            --minutes -1                    | from 0 to 1440
            --minutes 5 --rounds 3          | not both
            --only nothing                  | --list shows them
            """)
    void aWrongChoiceIsExplained(String arguments, String message) {
        Run run = kicker(("bench --list " + arguments).split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }
}

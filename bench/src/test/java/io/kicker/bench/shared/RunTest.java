package io.kicker.bench.shared;

import static io.kicker.bench.shared.Runs.QUIET;
import static io.kicker.bench.shared.Runs.byName;
import static io.kicker.bench.shared.Runs.run;
import static io.kicker.bench.shared.Runs.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.shared.report.Results;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real harnesses against real servers, with the shortest of turns. No speed is asserted. */
class RunTest {
    private final Network network = Network.isolated();

    @TempDir
    Path folder;

    private Ioc ioc(String database) throws IOException {
        return Ioc.builder()
                .network(network)
                .load(Files.writeString(folder.resolve("test.db"), database), "")
                .start();
    }

    private ServerList remote() {
        return new ServerList(network.variables()).addRemote("far", "127.0.0.1");
    }

    @Test
    @SuppressWarnings("try") // the IOC is reached over the network
    void everyHarnessPassesItsChecksOnKicker() throws IOException {
        try (Ioc ioc = ioc(BenchDatabase.text())) {
            String smallest = "(array|process-get|clients|codec)/.*/1/.*|latency/get/.*|throughput/(monitor|connect)/.*"
                    + "|batching/(put/.*/1000|get/.*/1|changes/.*)/.*"
                    + "|monitor/(subscribers/CA/1|arrays/PVA/1000|flood/PVA/1)/.*";
            Map<String, Row> rows = byName(run(remote(), 1, smallest).execute(QUIET));
            assertThat(rows.values()).filteredOn(row -> row.reason() != null).isEmpty();
            assertThat(rows).hasSize(30).allSatisfy((name, row) -> {
                assertThat(value(row, RowMetric.RATE)).isPositive();
                assertThat(row.get(RowMetric.SERVER_CPU)).isEmpty();
            });
            // A CA header has 16 bytes, and a DBR_TIME_DOUBLE 24.
            Row get = rows.get("array/get/CA/1/far");
            assertThat(value(get, RowMetric.BYTES_SENT)).isCloseTo(16, within(0.01));
            assertThat(value(get, RowMetric.BYTES_RECEIVED)).isCloseTo(40, within(0.01));
            assertThat(value(get, RowMetric.MESSAGES)).isCloseTo(2, within(0.01));
            assertThat(value(get, RowMetric.LIMIT)).isPositive();
            assertThat(value(rows.get("codec/decode/PVA/1/kicker"), RowMetric.ALLOCATION))
                    .isPositive();
        }
    }

    @Test
    @SuppressWarnings("try") // the IOC is reached over the network
    void aWrongReplyFailsItsRowAndNoOther() throws IOException {
        String faulty = BenchDatabase.text()
                .replace("VAL+1", "VAL+2")
                .replace("field(NELM, \"100\")", "field(NELM, \"99\")")
                .replace("field(VAL, \"0\")", "field(DRVH, \"0.5\")");
        try (Ioc ioc = ioc(faulty)) {
            String chosen = "(process-get/.*/CA/1|array/get/PVA/(1|100)|batching/get/CA/1|monitor/subscribers/CA/1"
                    + "|throughput/(put/CA|monitor/PVA)/1000)/far";
            Map<String, Row> rows = byName(run(remote(), 1, chosen).execute(QUIET));
            assertThat(rows.get("array/get/PVA/1/far").status()).isEqualTo(Row.Status.OK);
            assertThat(rows.values().stream().filter(row -> row.status() == Row.Status.FAILED))
                    .hasSize(6)
                    .allSatisfy(row -> {
                        assertThat(row.reason()).contains(BenchDatabase.PREFIX);
                        assertThat(row.metrics()).isEmpty();
                    });
            assertThat(rows.get("process-get/process-get/CA/1/far").reason()).startsWith("wrong reply");
        }
    }

    @Test
    void serversTakeTurnsAndOneThatEndsFailsOnlyItsOwnRows() {
        Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());
        var serverList = new ServerList(Map.of("KICKER_JAVA_OPTS", "-XX:TieredStopAtLevel=1"))
                .addCommand("broken", "echo no licence; false");
        var turns = new ArrayList<String>();
        Results results = run(serverList, 2, "array/get/.*/1/.*").execute((doing, done, left) -> turns.add(doing));
        assertThat(turns)
                .containsExactly(
                        "round 1: array/get/CA/1/kicker",
                        "round 1: array/get/CA/1/broken",
                        "round 1: array/get/PVA/1/kicker",
                        "round 2: array/get/PVA/1/kicker",
                        "round 2: array/get/CA/1/kicker");
        Map<String, Row> rows = byName(results);
        assertThat(rows.get("array/get/PVA/1/broken").reason()).endsWith("status 1; it last said: no licence");
        assertThat(rows.get("array/get/PVA/1/kicker")
                        .get(RowMetric.RATE)
                        .orElseThrow()
                        .samples())
                .hasSize(2);
        assertThat(value(rows.get("array/get/PVA/1/kicker"), RowMetric.SERVER_CPU))
                .isPositive();
        assertThat(results.complete()).isTrue();
        assertThat(ProcessHandle.current().children()).isSubsetOf(before);
    }

    @Test
    void aServerThatIsKilledLosesEvenItsEarlierRounds() {
        Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());
        var serverList = new ServerList(Map.of("KICKER_JAVA_OPTS", "-XX:TieredStopAtLevel=1"));
        Results results = run(serverList, 2, "array/get/.*/1/.*").execute((doing, done, left) -> {
            if (doing.startsWith("round 2")) {
                ProcessHandle.current()
                        .children()
                        .filter(child -> !before.contains(child))
                        .forEach(child -> {
                            child.destroyForcibly();
                            child.onExit().join();
                        });
            }
        });
        assertThat(byName(results).values())
                .hasSize(2)
                .allSatisfy(row -> assertThat(row.reason()).startsWith("the server ended"));
    }

    @Test
    void aStoppedRunKeepsTheRoundsThatItHas() {
        Run run = run(new ServerList(Map.of()), 50, "codec/encode/CA/1/.*");
        Results results = run.execute((doing, done, left) -> {
            if (doing.startsWith("round 4:")) {
                run.stop();
            }
        });
        assertThat(results.complete()).isFalse();
        assertThat(results.suites()
                        .get(0)
                        .rows()
                        .get(0)
                        .get(RowMetric.RATE)
                        .orElseThrow()
                        .samples())
                .hasSizeBetween(3, 4);
    }

    @Test
    void aRunThatIsOutOfTimeKeepsToItsFewestRounds() {
        Map<String, Row> rows = byName(run(new ServerList(Map.of()), 5, "codec/encode/CA/1/.*")
                .within(Duration.ZERO)
                .execute(QUIET));
        assertThat(rows.get("codec/encode/CA/1/kicker")
                        .get(RowMetric.RATE)
                        .orElseThrow()
                        .samples())
                .hasSize(3);
    }

    @Test
    void aSuiteThatBreaksCostsOnlyItsOwnRowsAndWhatIsDoneIsKept() {
        var kept = new ArrayList<Results>();

        Results results = run(remote(), 1, "codec/encode/CA/1/.*|footprint/start/IOC/10/.*")
                .afterEachSuite(kept::add)
                .execute((doing, done, left) -> {
                    if (doing.contains("codec")) {
                        throw new NoClassDefFoundError("a part is missing");
                    }
                });

        assertThat(results.complete()).isTrue();
        assertThat(byName(results).get("codec/encode/CA/1/kicker").reason()).isEqualTo("a part is missing");
        assertThat(byName(results).get("footprint/start/IOC/10/far").status()).isEqualTo(Row.Status.SKIPPED);
        assertThat(kept)
                .singleElement()
                .satisfies(soFar -> assertThat(byName(soFar)).containsOnlyKeys("codec/encode/CA/1/kicker"));
    }

    @Test
    void whatMustStartAServerIsSkippedForARemoteOne() {
        assertThat(byName(run(remote(), 1, "footprint/(start|scan)/.*|clients/search/.*")
                                .execute(QUIET))
                        .values())
                .hasSize(6)
                .allSatisfy(row -> assertThat(row.reason()).contains("cannot use a remote one"));
    }
}

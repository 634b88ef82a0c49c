package io.kicker.bench.shared;

import static io.kicker.bench.shared.Runs.QUIET;
import static io.kicker.bench.shared.Runs.byName;
import static io.kicker.bench.shared.Runs.run;
import static io.kicker.bench.shared.Runs.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.kicker.bench.internal.harness.ProcessUsage;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.Placement;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.shared.report.Results;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** As {@link RunTest}, against EPICS Base. */
@Tag("peers")
class RunOnBaseTest {
    @Test
    void everyWorkloadOfTheDriverPassesItsChecksOnBase() {
        var serverList = new ServerList(Map.of()).addCommand("kicker", "softIocPVA");
        Map<String, Row> rows =
                byName(run(serverList, 1, "(throughput|latency/get)/.*").execute(QUIET));
        assertThat(rows)
                .hasSize(10)
                .allSatisfy((name, row) -> assertThat(row.reason()).as(name).isNull());
        // A WRITE_NOTIFY of one double has 24 bytes, and its reply 16.
        assertThat(value(rows.get("throughput/put/CA/1000/kicker"), RowMetric.BYTES_SENT))
                .isCloseTo(24, within(0.01));
        assertThat(value(rows.get("throughput/put/CA/1000/kicker"), RowMetric.BYTES_RECEIVED))
                .isCloseTo(16, within(0.01));
    }

    @Test
    void baseIsStartedScannedAndSearchedWithLibca() {
        var serverList = new ServerList(Map.of()).addCommand("base", "softIoc");
        Map<String, Row> rows = byName(
                run(serverList, 1, "footprint/.*/base|footprint/allocation/CA put/.*|clients/search/.* over CA/.*")
                        .execute(QUIET));
        assertThat(rows)
                .hasSize(7)
                .allSatisfy((name, row) -> assertThat(row.reason()).as(name).isNull());
        var memory = new RowMetric("residentMegabytes", "");
        assertThat(value(rows.get("footprint/start/IOC/100000/base"), memory))
                .isGreaterThan(2 * value(rows.get("footprint/start/IOC/10/base"), memory));
        assertThat(value(rows.get("footprint/scan/10 Hz/100000/base"), RowMetric.SERVER_CPU))
                .isPositive();
        assertThat(value(rows.get("clients/search/libca over CA/10000/kicker"), RowMetric.RATE))
                .isPositive();
        assertThat(rows.get("footprint/allocation/CA put/1000/kicker").get(RowMetric.ALLOCATION))
                .isPresent();
    }

    @Test
    void theDriverReadsLargeArraysFromBase() {
        var serverList = new ServerList(Map.of()).addCommand("base", "softIoc");
        Row row = byName(run(serverList, 1, "array/get/CA/10000/base").execute(QUIET))
                .get("array/get/CA/10000/base");
        assertThat(value(row, RowMetric.BYTES_RECEIVED)).isCloseTo(80_040, within(1.0));
    }

    @Test
    void epicsBaseIsMeasuredAndSkipsWhatItLacks() {
        var serverList = new ServerList(Map.of()).addCommand("base", "softIoc");
        Map<String, Row> rows =
                byName(run(serverList, 1, "process-get/.*/100/base").execute(QUIET));
        assertThat(value(rows.get("process-get/process-get/CA/100/base"), RowMetric.SERVER_CPU))
                .isPositive();
        assertThat(rows.get("process-get/process-get/PVA/100/base").status()).isEqualTo(Row.Status.SKIPPED);
    }

    @Test
    void aPinnedServerHasACoreThatTheClientLeavesUntilTheEnd() {
        Placement placement = Placement.here();
        assumeThat(placement.isPinned()).isTrue();
        ProcessHandle self = ProcessHandle.current();
        Set<ProcessHandle> before = self.children().collect(Collectors.toSet());
        var seen = new ArrayList<String>();
        var serverList = new ServerList(Map.of()).addCommand("base", "softIoc").pin();

        Results results = run(serverList, 2, "latency/get/CA/1/base").execute((doing, done, left) -> {
            if (doing.startsWith("round 2")) {
                self.children().filter(child -> !before.contains(child)).forEach(child -> seen.add(cores(child)));
                seen.add(cores(self));
            }
        });

        assertThat(seen)
                .hasSize(2)
                .startsWith(placement.server())
                .doesNotHaveDuplicates()
                .doesNotContain(placement.all());
        assertThat(cores(self)).isEqualTo(placement.all());
        assertThat(results.suites().get(0).placement()).contains("pinned to core " + placement.server());
        assertThat(results.versions().get("base")).startsWith("EPICS R7.");
        assertThat(value(results.rows().get(0), RowMetric.LIMIT)).isPositive();
    }

    private static String cores(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/status"))
                    .replaceAll("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    @Tag("long")
    void baseIsWatchedUnderEachLoadAndItsMemoryIsMeasured() {
        var serverList = new ServerList(Map.of()).addCommand("base", "softIocPVA");
        Map<String, Row> rows = byName(run(serverList, 1, "(steady|memory|latency/first-seconds)/.*/base")
                .execute(QUIET));

        assertThat(rows)
                .hasSize(8)
                .allSatisfy((name, row) ->
                        assertThat(row.isMeasured()).as("%s", row).isTrue());
        // Ten waveforms of 8 MB have been written.
        assertThat(value(rows.get("memory/peak/IOC/1/base"), ProcessUsage.RESIDENT))
                .isGreaterThan(70 + value(rows.get("memory/small-iocs/IOC/5/base"), ProcessUsage.RESIDENT));
    }

    @Test
    void aDriverThatBaseLacksIsSkipped() {
        var serverList = new ServerList(Map.of()).addCommand("base", "softIoc");
        assertThat(run(serverList, 1, "instruments/read/.*/1/base")
                        .execute(QUIET)
                        .rows())
                .extracting(Row::status)
                .containsExactly(Row.Status.SKIPPED, Row.Status.SKIPPED);
    }
}

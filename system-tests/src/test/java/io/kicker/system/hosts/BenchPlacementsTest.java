package io.kicker.system.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.Launch;
import io.kicker.bench.shared.report.ResultsJson;
import io.kicker.cli.internal.Main;
import io.kicker.system.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code kicker bench} as a process of its own, with the IOC and the services on other hosts. */
@Tag("peers")
class BenchPlacementsTest {
    private static final String IOC = "192.0.2.1";
    private static final String SERVICES = "192.0.2.2";
    private static final String DESK = "192.0.2.3";

    @TempDir
    Path folder;

    private Hosts hosts;
    private Host desk;

    @BeforeEach
    void plugIn() throws IOException {
        hosts = new Hosts(folder);
        desk = hosts.add(DESK);
    }

    @AfterEach
    void unplug() {
        if (hosts != null) {
            hosts.close();
        }
    }

    private void startBase() throws IOException {
        hosts.write("bench.db", Run.kicker("bench", "db").out());
        hosts.add(IOC).start("softIocPVA", "-S", "-d", "bench.db").awaitServing();
    }

    private List<Row> measure(String arguments) throws IOException {
        desk.kicker(("bench --quick --rounds 1 --seconds 0.02 --warmup 0 --out run " + arguments).split(" "))
                .succeed();
        return rows().stream()
                .filter(row -> !row.key().server().equals("published"))
                .toList();
    }

    private List<Row> rows() throws IOException {
        return ResultsJson.read(folder.resolve("run")).suites().stream()
                .flatMap(suite -> suite.rows().stream())
                .toList();
    }

    private static void assertMeasured(List<Row> rows, int count) {
        assertThat(rows)
                .hasSize(count)
                .allSatisfy(
                        row -> assertThat(row.get(RowMetric.RATE)).as("%s", row).isPresent());
    }

    @Test
    void theClientAndTheGatherShareAHostAndTheIocHasAnother() throws IOException {
        startBase();
        assertMeasured(measure("array gather --only 1 --remote base=" + IOC), 7);
    }

    @Test
    void theClientTheServicesAndTheIocEachHaveAHost() throws IOException {
        startBase();
        hosts.write("items.csv", Run.kicker("bench", "db", "--finder").out());
        Host services = hosts.add(SERVICES);
        services.kicker("finder", "import", "items.csv", "--finder", "items.finder")
                .succeed();
        services.kicker(
                        "ioc",
                        "-S",
                        "--finder",
                        "items.finder",
                        "--gather-read",
                        "kicker:bench:*",
                        "--gather-write",
                        "kicker:bench:*")
                .awaitServing();

        assertMeasured(measure("gather --only 1000 --remote " + IOC + " --service " + SERVICES), 5);
        desk.kicker(
                        "bench",
                        "finder",
                        "--only",
                        "PVA, 150,000 items/1400",
                        "--service",
                        SERVICES,
                        "--rounds=1",
                        "--warmup=0",
                        "--out=run")
                .succeed();
        Row found = rows().get(1);
        assertThat(found.get(RowMetric.RATE)).isPresent();
        assertThat(found.get(RowMetric.SERVER_CPU))
                .as("a finder of its own would have one")
                .isEmpty();
    }

    @Test
    void aFinderWithOtherItemsFailsItsRows() {
        hosts.add(SERVICES).kicker("ioc", "-S", "--finder", ":memory:").awaitServing();
        Program bench = desk.kicker("bench", "finder", "--only", "PVA, 150,000 items/1", "--service", SERVICES);
        assertThat(bench.status()).isOne();
        assertThat(bench.output()).contains("kicker bench db --finder");
    }

    @Test
    void ctrlCKeepsWhatWasMeasuredAndLeavesNoServer() throws IOException {
        // A test that runs in the background would pass on its deafness to the signal.
        var command = new ArrayList<>(List.of("env", "--default-signal=INT"));
        command.addAll(Launch.plainJava(Main.class.getName()));
        command.addAll(
                List.of("bench --debug array --only CA/1 --server kicker=softIoc --rounds 100 --warmup 0 --out run"
                        .split(" ")));
        Program bench = desk.start(command.toArray(String[]::new)).await("round 2,");
        List<ProcessHandle> servers =
                ProcessHandle.of(bench.pid()).orElseThrow().descendants().toList();
        assertThat(servers).isNotEmpty();
        bench.signal("INT");

        assertThat(bench.status()).isEqualTo(130);
        assertThat(bench.output()).contains("The run was stopped");
        assertMeasured(rows(), 1);
        // An orphan that has ended may stay listed until something reaps it, but it then has no command.
        Program.until(
                () -> servers.stream()
                        .noneMatch(
                                each -> each.isAlive() && each.info().command().isPresent()),
                () -> servers);
    }
}

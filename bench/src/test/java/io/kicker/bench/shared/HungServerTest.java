package io.kicker.bench.shared;

import static io.kicker.bench.shared.Runs.byName;
import static io.kicker.bench.shared.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.shared.report.Results;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** It mostly waits for time-outs. As a class of its own, it does so beside the other tests. */
@Tag("peers")
class HungServerTest {
    @TempDir
    Path folder;

    @Test
    void aServerThatHangsFailsItsOwnRowsAndIsEnded() {
        Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());
        Path freeze = folder.resolve("freeze");
        Path frozen = folder.resolve("frozen");
        String hanging = "hang() { softIoc \"$@\" & until [ -e " + freeze
                + " ]; do sleep 0.05; done; kill -s STOP $!; echo $! >" + frozen + "; wait; }; hang";
        var serverList =
                new ServerList(Map.of()).addCommand("kicker", "softIoc").addCommand("hangs", hanging);
        Results results = run(serverList, 3, "array/get/CA/(1|100)/.*").execute((doing, done, left) -> {
            if (doing.startsWith("round 2")) {
                freeze.toFile().mkdir();
                await().until(() -> Files.exists(frozen));
            } else if (doing.startsWith("round 3")) {
                await().until(() -> ProcessHandle.of(
                                Long.parseLong(Files.readString(frozen).strip()))
                        .isEmpty());
            }
        });
        assertThat(byName(results)).hasSize(4).allSatisfy((name, row) -> {
            if (name.endsWith("hangs")) {
                assertThat(row.reason()).isEqualTo("the server has stopped answering");
            } else {
                assertThat(row.get(RowMetric.RATE).orElseThrow().samples()).hasSize(3);
            }
        });
        assertThat(ProcessHandle.current().children()).isSubsetOf(before);
    }
}

package io.kicker.ioc.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Protocol;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;

/** EPICS Base with QSRV 2, in another process and in real time. */
final class BaseIoc implements ScenarioIoc {
    private static final String PROGRAM = """
            import sys
            import pvxslibs.path
            from epicscorelibs import ioc
            ioc.start_ioc(dbs=[(sys.argv[1], "")],
                          extra_dbd_load=[("pvxsIoc.dbd", pvxslibs.path.dbd_path)],
                          extra_dso_load=["pvxslibs.lib.pvxsIoc"])
            sys.stdin.read()
            """;

    /** Base cannot be asked whether its threads are idle. */
    private static final Duration SETTLING = Duration.ofMillis(5);

    private final Network network = Network.isolated();
    private final Process process;

    BaseIoc(Scenario scenario, Path folder) throws IOException {
        Path database = Files.writeString(folder.resolve(scenario.name() + ".db"), scenario.database());
        Path output = folder.resolve(scenario.name() + ".log");
        String python = Objects.requireNonNull(System.getenv("KICKER_TEST_PYTHON"), "KICKER_TEST_PYTHON is not set");
        var builder = new ProcessBuilder(python, "-c", PROGRAM, database.toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("EPICS_(CA|PVA).*"));
        builder.environment().putAll(network.environment());
        builder.environment().put("PVXS_QSRV_ENABLE", "YES");
        process = builder.start();
        try {
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(10))
                    .untilAsserted(() -> assertThat(output).content().contains("All initialization complete"));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public int port(Protocol protocol) {
        return Integer.parseInt(network.variables().get("EPICS_" + protocol.name() + "_SERVER_PORT"));
    }

    @Override
    public void pass(Duration time) throws InterruptedException {
        Thread.sleep(time.plus(SETTLING).toMillis());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

package io.kicker.services.gather;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Base's tools and p4p, on a gather of a thousand records in Base's softIoc. */
@Tag("peers")
class GatherPeersTest {
    private static final int MEMBERS = 1000;
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** A unicast Channel Access search reaches one of the servers on a host, and this address reaches all. */
    private static final String EVERY_LOCAL_SERVER = "127.255.255.255";

    private final Network network = Network.isolated();
    private final List<Process> started = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        started.forEach(Process::destroyForcibly);
    }

    private Process start(Path output, String... command) throws IOException {
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().putAll(network.environment());
        builder.environment().put("EPICS_CA_ADDR_LIST", EVERY_LOCAL_SERVER);
        started.add(builder.start());
        return started.get(started.size() - 1);
    }

    private String run(String... command) throws IOException, InterruptedException {
        Path output = Files.createTempFile(folder, "output", ".txt");
        Process process = start(output, command);
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        assertThat(process.exitValue()).as(Files.readString(output)).isZero();
        return Files.readString(output);
    }

    private static String each(String separator, IntFunction<String> item) {
        return IntStream.range(0, MEMBERS).mapToObj(item).collect(Collectors.joining(separator));
    }

    @Test
    void stockToolsUseAGatherThroughARestartOfItsIoc() throws Exception {
        Path database = Files.writeString(
                folder.resolve("members.db"),
                each("\n", i -> "record(ao, \"m:" + i + "\") {\n field(VAL, \"" + i + "\")\n field(PINI, \"YES\")\n}"));
        String[] softIoc = {"softIoc", "-S", "-d", database.toString()};
        String initial = "[" + each(",", String::valueOf) + "]";
        Path updates = folder.resolve("updates.txt");
        try (Ioc host = Ioc.builder()
                        .network(network)
                        .service("gather", Map.of("write", List.of("m:*")))
                        .start();
                Client client = Client.builder(host.network()).timeout(PATIENCE).build()) {
            // After the host, since softIoc hears only unicast searches here, which reach the last server to bind.
            Process members = start(folder.resolve("ioc.txt"), softIoc);
            client.get("ca://m:0");
            assertThat(run(
                            "pvcall",
                            "-w",
                            "50",
                            "gather",
                            "op=create",
                            "name=orbit",
                            "timeout=30",
                            "pvs=" + each(",", i -> "m:" + i)))
                    .containsPattern("orbit\\s+double\\s+1000\\s+1000");
            assertThat(run("pvget", "-w", "50", "orbit")).contains(initial);
            start(updates, "stdbuf", "-oL", "pvmonitor", "orbit");
            await().atMost(PATIENCE).until(() -> Files.readString(updates).contains(initial));

            run("pvput", "-w", "50", "orbit", "[" + each(",", i -> i + ".5") + "]");
            assertThat(run("caget", "-w", "50", "-t", "orbit")).contains(each(" ", i -> i + ".5"));
            assertThat(run(
                            Objects.requireNonNull(System.getenv("KICKER_TEST_PYTHON"), "KICKER_TEST_PYTHON"),
                            "-c",
                            """
                    from p4p.client.thread import Context
                    with Context('pva', nt=False) as pva:
                        pva.put('orbit', {'value': [-i for i in range(1000)]}, timeout=50)
                        orbit = pva.get('orbit', timeout=50)
                        print(sum(orbit.value), sum(orbit.isConnected), orbit.channelName[999])
                    """))
                    .contains("-499500.0 1000 m:999");
            assertThat(client.get("ca://m:999").asDouble()).isEqualTo(-999);

            members.destroyForcibly().waitFor();
            await().atMost(PATIENCE).until(() -> Files.readString(updates).contains(each(",", i -> "nan")));
            assertThat(client.get("pva://orbit")
                            .structure()
                            .getArray("isConnected")
                            .toList())
                    .containsOnly(false);

            start(folder.resolve("ioc.txt"), softIoc);
            await().atMost(PATIENCE)
                    .until(() -> Files.readString(updates).strip().endsWith(initial));
            assertThat(run("pvget", "-w", "50", "orbit")).contains(initial);
        }
    }
}

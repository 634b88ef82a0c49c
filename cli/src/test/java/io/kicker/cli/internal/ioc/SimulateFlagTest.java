package io.kicker.cli.internal.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Source;
import io.kicker.cli.internal.Kicker;
import io.kicker.cli.internal.Run;
import io.kicker.cli.internal.option.Invocation;
import io.kicker.network.Network;
import io.kicker.server.Server;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateFlagTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    @SuppressWarnings("NullAway.Init") // JUnit sets it
    Path folder;

    /** The facility's IOC is a server of this test, on the same host. Every variable and the script point at it. */
    @Test
    void nothingReachesARealIocUnlessAnotherNetworkIsAskedFor() throws IOException {
        var facility = new Facility();
        Network outside = Network.isolated();
        String caPort = outside.variables().get("EPICS_CA_SERVER_PORT");
        var variables = new HashMap<>(outside.variables());
        variables.put("EPICS_CA_ADDR_LIST", "127.0.0.1:" + caPort);
        variables.put("EPICS_PVA_NAME_SERVERS", "127.0.0.1:" + variables.get("EPICS_PVA_SERVER_PORT"));
        var inScript = new HashMap<>(variables);
        inScript.put(Network.SIMULATION_PORT, caPort);
        Path rules = Files.writeString(folder.resolve("a.acf"), "ASG(DEFAULT) { INPA(confined:rule) RULE(1, WRITE) }");
        try (Server server = Server.builder(facility).network(outside).start();
                var confined =
                        new RunningIoc(variables, "--simulate", "-a", rules.toString(), script("confined", inScript));
                var open = new RunningIoc(variables, "--simulate", "--network", "local", script("open", variables))) {
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(facility.sought).contains("open:in", "open:out", "open:pva"));
            assertThat(facility.sought)
                    .as("sought at port %d", server.caPort())
                    .noneMatch(name -> name.startsWith("confined"));
            assertThat(confined.messages.toString()).contains("apart from real IOCs", "export EPICS_CA_ADDR_LIST=");
            assertThat(open.messages.toString()).contains("can reach this host's real IOCs");
            assertThat(confined.client("get", "ca://in", "pva://in").status()).isZero();
        }
    }

    @Test
    void itReadsTheRealStoresAndWritesNeither() throws IOException {
        Path finder = folder.resolve("real.finder");
        Path table = Files.writeString(folder.resolve("items.csv"), "name,cell\nlisted,7\n");
        assertThat(Run.kicker("finder", "import", table.toString(), "--finder", finder.toString())
                        .status())
                .isZero();
        byte[] stored = Files.readAllBytes(finder);
        Path gathers = folder.resolve("gathers.json");
        try (var ioc = new RunningIoc(
                Map.of(), "--simulate", "--finder=" + finder, "--gather-store=" + gathers, script("p", Map.of()))) {
            await().atMost(PATIENCE)
                    .untilAsserted(
                            () -> assertThat(ioc.client("find", "*").out()).contains("listed", "pva"));
            assertThat(ioc.client("find", "cell=7").out()).contains("listed");
            assertThat(ioc.client("gather create", "--keep", "both", "in", "out")
                            .status())
                    .isZero();
        }
        assertThat(finder).hasBinaryContent(stored);
        assertThat(gathers).doesNotExist();
    }

    /** A script that sets the address lists too, as a facility's does. */
    private String script(String prefix, Map<String, String> variables) throws IOException {
        Path database = Files.writeString(folder.resolve("links.db"), """
                record(ai, in) { field(INP, "$(P):in CP") }
                record(ao, out) { field(OUT, "$(P):out") field(PINI, YES) }
                record(ai, pva) { field(INP, {pva: "$(P):pva"}) }
                """);
        var script = new StringBuilder();
        variables.forEach((name, value) -> script.append("epicsEnvSet(%s, \"%s\")\n".formatted(name, value)));
        script.append("dbLoadRecords(\"%s\", P=%s)\niocInit\n".formatted(database, prefix));
        return Files.writeString(folder.resolve(prefix + ".cmd"), script).toString();
    }

    @Test
    void checkSuggestsTheFlagAndWithItListsTheStandIns() throws IOException {
        String script = Files.writeString(folder.resolve("st.cmd"), "drvSiteConfigure L0\n")
                .toString();
        Run plain = Run.kicker("check", script);
        assertThat(plain.status()).isEqualTo(1);
        assertThat(plain.out()).contains("--simulate");
        Run simulated = Run.kicker("check", "--simulate", script);
        assertThat(simulated.status()).isZero();
        assertThat(simulated.err()).contains("inert shell commands: drvSiteConfigure");
    }

    /** In real time the move would take a quarter of an hour. */
    @Test
    void aFastSimulationMovesAMotorThatAnOverlayFollows() throws IOException {
        Path motor = Files.writeString(folder.resolve("m.db"), "record(motor, m) { field(VELO, 1) }");
        Path overlay = Files.writeString(folder.resolve("o.db"), """
                record("*", m) { info(sim:VAL, {first: $(TO)}) }
                record(ai, diode) { info(sim:VAL, {follow: "m.RBV", expr: "A+1"}) }
                """);
        try (var ioc = new RunningIoc(
                Map.of(), "--simulate", "--speed=500", "-m", "TO=900", "--overlay=" + overlay, "-d=" + motor)) {
            await().atMost(PATIENCE)
                    .untilAsserted(
                            () -> assertThat(ioc.client("get", "diode").out()).contains("901"));
            assertThat(ioc.messages.toString()).contains("at 500 times real speed");
        }
    }

    @Test
    void speedAndOverlaysAreOnlyForASimulation() {
        assertThat(Run.kicker("ioc", "--speed", "2").err()).contains("add --simulate");
        assertThat(Run.kicker("ioc", "--overlay", "o.db").err()).contains("add --simulate");
        assertThat(Run.kicker("ioc", "--simulate", "--speed", "0").err()).contains("from 0.001 to 1000");
    }

    /** Notes the names that it is asked for. */
    private static final class Facility implements Source {
        final Set<String> sought = ConcurrentHashMap.newKeySet();

        @Override
        public boolean has(String name) {
            sought.add(name);
            return false;
        }

        @Override
        public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
            sought.add(name);
            return null;
        }

        @Override
        public Collection<String> names() {
            return List.of();
        }
    }

    /** {@code kicker ioc} on private ports, until its input is closed. */
    private static final class RunningIoc implements AutoCloseable {
        final StringWriter messages = new StringWriter();

        private final Map<String, String> environment =
                new HashMap<>(Network.isolated().environment());
        private final PipedOutputStream keyboard = new PipedOutputStream();
        private final CompletableFuture<Integer> status;

        RunningIoc(Map<String, String> variables, String... flags) throws IOException {
            environment.put(Network.SIMULATION_PORT, environment.get("EPICS_CA_SERVER_PORT"));
            environment.putAll(variables);
            var printer = new PrintWriter(messages, true);
            var invocation = new Invocation(environment, new PipedInputStream(keyboard), printer, printer, false);
            String[] args = Stream.concat(Stream.of("ioc"), Stream.of(flags)).toArray(String[]::new);
            status =
                    CompletableFuture.supplyAsync(() -> Kicker.run(invocation, args), task -> new Thread(task).start());
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(messages.toString()).contains("Simulation of"));
        }

        Run client(String command, String... words) {
            var args = Stream.concat(Stream.of((command + " --network simulation -w 60").split(" ")), Stream.of(words));
            return Run.kicker(environment, "", args.toArray(String[]::new));
        }

        @Override
        public void close() throws IOException {
            keyboard.close();
            assertThat(status).succeedsWithin(PATIENCE).isEqualTo(0);
        }
    }
}

package io.kicker.ioc.internal.serving.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gives Kicker and Base with PVXS one script, and compares what each lets every user at every host do. */
@Tag("peers")
class AccessPeersTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final List<String> USERS = List.of("ann", "bob", "Ann");
    private static final List<String> HOSTS = List.of("127.0.0.1", "127.0.0.2", "127.0.0.3");
    private static final List<String> RECORDS =
            List.of("plain", "open", "ops", "room", "both", "hidden", "empty", "gated", "constant", "typo", "later");

    private static final String PVXS = """
            import signal, sys
            import pvxslibs.path
            from epicscorelibs import ioc
            ioc.iocInit = lambda: ioc.ioc('iocshLoad("%s")' % sys.argv[1])
            ioc.start_ioc(extra_dbd_load=[("pvxsIoc.dbd", pvxslibs.path.dbd_path)],
                          extra_dso_load=["pvxslibs.lib.pvxsIoc"])
            signal.pause()
            """;

    private static final String RULES = """
            UAG(ops) {ann}
            UAG(experts) {"$(EXPERT)"}
            UAG(nobody)
            HAG(room) {127.0.0.2}
            HAG(here) {localhost}
            ASG(DEFAULT) { RULE(1,READ) RULE(1,WRITE) {HAG(here)} }
            ASG(open) { RULE(1,WRITE,TRAPWRITE) }
            ASG(ops) { RULE(1,READ) RULE(0,WRITE) {UAG(ops,nobody)} RULE(1,WRITE) {UAG(experts)} }
            ASG(room) { RULE(0,WRITE) {HAG(room)} RULE(1,NONE) RULE(1,READ) {HAG(room,here)} }
            ASG(both) { RULE(1,READ) {UAG(ops) UAG(experts)} RULE(1,WRITE) {UAG(ops) HAG(room)} }
            ASG(hidden) { RULE(0,READ) {UAG(ops)} RULE(1,WRITE) {UAG(nobody)} }
            ASG(empty)
            ASG(gated) {
                INPA(permit) INPB(mode) INPC(absent)
                RULE(1,READ) {CALC("B")}
                RULE(0,WRITE) {UAG(ops) CALC("A=1")}
                RULE(1,WRITE) {HAG(room) CALC("A=0&&D=0")}
                RULE(1,WRITE) {CALC("C=0")}
            }
            ASG(constant) { RULE(1,READ) RULE(1,WRITE) {CALC("1")} }
            LATER(version) { RULE(1,WRITE) }
            ASG(later) { RULE(1,READ) RULE(1,WRITE) {METHOD("x509")} RULE(1,RPC) }
            """;

    private static final String CONTROLS = """
            record(ao, permit) { field(ASG, open) field(VAL, 0) field(PINI, YES) field(HIHI, 5) field(HHSV, INVALID) }
            record(ao, mode) { field(ASG, open) field(VAL, 1) field(PINI, YES) }
            record(sub, reload) { field(ASG, open) field(INAM, asSubInit) field(SNAM, asSubProcess) }
            record(ao, ops) { info(Q:group, {pair: {a: {+channel: VAL, +type: plain, +putorder: 1}}}) }
            record(ao, room) { info(Q:group, {pair: {b: {+channel: VAL, +type: plain, +putorder: 2}}}) }
            record(ao, viaCa) { field(ASG, open) field(OUT, "lockedCa CA") }
            record(ao, viaPva) { field(ASG, open) field(OUT, {pva: "lockedPva"}) }
            record(ao, viaPvaOpen) { field(ASG, open) field(OUT, {pva: "unlocked"}) }
            record(ao, lockedCa) { field(ASG, constant) }
            record(ao, lockedPva) { field(ASG, constant) }
            record(ao, unlocked) { field(ASG, open) }
            """;

    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }

    private <T extends AutoCloseable> T keep(T part) {
        started.push(part);
        return part;
    }

    @Test
    void verdictsEqualThoseOfBaseWithPvxs() throws IOException {
        Path rules = Files.writeString(folder.resolve("site.acf"), RULES);
        var database = new StringBuilder(CONTROLS);
        RECORDS.forEach(name ->
                database.append("record(ao, %s) { field(ASG, \"%s\") }\n".formatted(name, name.replace("plain", ""))));
        Path script = Files.writeString(
                folder.resolve("st.cmd"), """
                var asCheckClientIP 1
                dbLoadRecords("%s")
                asSetFilename("%s")
                asSetSubstitutions("EXPERT=bob")
                iocInit
                """.formatted(Files.writeString(folder.resolve("site.db"), database), rules));
        var base = new Visitors(startPeer(script));
        var quiet = new PrintWriter(Writer.nullWriter());
        var kicker = new Visitors(keep(Ioc.builder()
                        .network(Network.isolated())
                        .console(quiet, quiet)
                        .script(script)
                        .start())
                .network());
        Consumer<Consumer<Client>> inBoth =
                action -> List.of(base.operator, kicker.operator).forEach(action);

        Map<String, Boolean> verdicts = compare(base, kicker, Map.of());
        assertThat(verdicts.values()).contains(true, false);
        inBoth.accept(client -> client.put("ca://permit", 1));
        verdicts = compare(base, kicker, verdicts);
        inBoth.accept(client -> client.put("ca://mode", 2));
        verdicts = compare(base, kicker, verdicts);
        inBoth.accept(client -> client.put("ca://permit", 9));
        verdicts = compare(base, kicker, verdicts);
        inBoth.accept(client -> client.put("ca://plain.ASG", "both"));
        verdicts = compare(base, kicker, verdicts);
        Files.writeString(rules, RULES.replace("{ann}", "{bob, Ann}").replace("127.0.0.2", "127.0.0.3"));
        inBoth.accept(client -> client.put("ca://reload", 1));
        compare(base, kicker, verdicts);

        inBoth.accept(client -> {
            List.of("viaCa", "viaPva", "viaPvaOpen").forEach(link -> client.put("ca://" + link, 7));
            await().atMost(PATIENCE)
                    .until(() -> client.get("ca://lockedCa").asInt() == 7
                            && client.get("ca://unlocked").asInt() == 7);
            assertThat(client.get("ca://lockedPva").asInt()).isZero();
        });
    }

    /** Waits until the two agree on verdicts that are not the earlier ones, and gives those. */
    private static Map<String, Boolean> compare(Visitors base, Visitors kicker, Map<String, Boolean> earlier) {
        Map<String, Boolean> expected = new TreeMap<>();
        await().atMost(PATIENCE).untilAsserted(() -> {
            // PVXS lets anyone read, and Kicker gives the verdict that Channel Access does.
            expected.putAll(base.verdicts("ca://"));
            assertThat(expected).isNotEqualTo(earlier);
            assertThat(kicker.verdicts("pva://")).containsAllEntriesOf(expected);
        });
        return expected;
    }

    private Network startPeer(Path script) throws IOException {
        Network network = Network.isolated();
        String python = Objects.requireNonNull(System.getenv("KICKER_TEST_PYTHON"), "KICKER_TEST_PYTHON is not set");
        Path output = folder.resolve("peer.txt");
        var builder = new ProcessBuilder(python, "-c", PVXS, script.toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("EPICS_CA") || name.startsWith("EPICS_PVA"));
        builder.environment().putAll(network.environment());
        builder.environment().put("PVXS_QSRV_ENABLE", "YES");
        Process process = builder.start();
        keep(() -> process.destroyForcibly().waitFor());
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(Files.readString(output)).contains("All initialization complete"));
        return network;
    }

    /** Every user at every host, connected to one IOC. */
    private final class Visitors {
        final Client operator;
        private final Map<String, Client> clients = new TreeMap<>();

        Visitors(Network network) throws IOException {
            operator = keep(Client.builder(network).timeout(PATIENCE).build());
            int ca = portOf("ca://open");
            int pva = portOf("pva://open");
            for (String host : HOSTS) {
                if (!host.equals("127.0.0.1")) {
                    keep(new Relay(InetAddress.getByName(host), ca));
                    keep(new Relay(InetAddress.getByName(host), pva));
                }
                Network through = Network.isolated()
                        .with("EPICS_CA_NAME_SERVERS", host + ":" + ca)
                        .with("EPICS_PVA_NAME_SERVERS", host + ":" + pva);
                for (String user : USERS) {
                    clients.put(
                            user + "@" + host,
                            keep(Client.builder(through)
                                    .user(user)
                                    .timeout(PATIENCE)
                                    .build()));
                }
            }
        }

        private int portOf(String name) {
            try (var pv = operator.pv(name)) {
                pv.connect();
                return pv.connection().orElseThrow().server().getPort();
            }
        }

        /** What really succeeds. The reads that are listed under pvAccess are made over the given protocol. */
        Map<String, Boolean> verdicts(String secondReader) {
            Map<String, Boolean> verdicts = new TreeMap<>();
            clients.forEach((who, client) -> {
                for (String record : RECORDS) {
                    for (String pv : List.of(record, record + ".HOPR", record + ".VAL{\"dbnd\":{\"d\":1}}")) {
                        verdicts.put(who + " reads ca://" + pv, succeeds(() -> client.get("ca://" + pv)));
                        verdicts.put(who + " reads pva://" + pv, succeeds(() -> client.get(secondReader + pv)));
                        for (String name : List.of("ca://" + pv, "pva://" + pv)) {
                            verdicts.put(who + " writes " + name, succeeds(() -> client.put(name, 3)));
                        }
                    }
                }
                // Where a member cannot be read, PVXS still serves the group.
                if (verdicts.getOrDefault(who + " reads ca://room", false)) {
                    for (String member : List.of("a", "b")) {
                        verdicts.put(
                                who + " writes pair." + member,
                                succeeds(() -> client.put("pva://pair", Map.of(member, 4))));
                    }
                }
            });
            return verdicts;
        }

        private static boolean succeeds(Runnable operation) {
            try {
                operation.run();
                return true;
            } catch (ClientException e) {
                assertThat(e.reason())
                        .as(e.getMessage())
                        .isIn(ClientException.Reason.DENIED, ClientException.Reason.REFUSED);
                return false;
            }
        }
    }
}

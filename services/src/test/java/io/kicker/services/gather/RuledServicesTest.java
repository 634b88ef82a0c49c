package io.kicker.services.gather;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.PvRecord;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Structure;
import io.kicker.services.finder.internal.users.UsersFile;
import io.kicker.services.finder.shared.options.Role;
import io.kicker.services.finder.shared.options.User;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gather and the item finder, in IOCs that have access rules. */
class RuledServicesTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final String OPEN = "ASG(DEFAULT) { RULE(1,WRITE) }";
    private static final String ONLY_ANN = "{ RULE(1,READ) RULE(1,WRITE,TRAPWRITE) {UAG(ops)} }";

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final StringWriter log = new StringWriter();
    private final ManualClock clock = new ManualClock(Instant.EPOCH);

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

    private IocBuilder ruled(String file, String rules, String database) throws IOException {
        return Ioc.builder()
                .network(Network.isolated())
                .console(new PrintWriter(log), new PrintWriter(log))
                .accessRules(Files.writeString(folder.resolve(file), "UAG(ops) {ann}\n" + rules))
                .loadText(database);
    }

    private Client client(Ioc ioc, String user) {
        return keep(Client.builder(ioc.network()).user(user).timeout(PATIENCE).build());
    }

    private static void create(Client client, String pvs) {
        client.call("gather", Map.of("op", "create", "name", "all", "pvs", pvs, "timeout", "20"));
    }

    @Test
    void localMembersFollowTheCallersRightsAsTheyChange() throws IOException {
        String rules = OPEN + "ASG(pv:gather)" + ONLY_ANN + "ASG(secret) { RULE(1,WRITE) {UAG(ops)} }";
        Ioc ioc = keep(ruled("a.acf", rules, "record(ao, a) {field(VAL, 1)} record(ao, b) {field(ASG, secret)}")
                .service("gather", Map.of())
                .start());
        Client ann = client(ioc, "ann");
        Client bob = client(ioc, "bob");
        assertThatThrownBy(() -> create(bob, "a,b")).hasMessageContaining("need write access");
        create(ann, "a,b");
        ann.put("all", new double[] {2, 3});

        assertThatThrownBy(() -> bob.put("all", new double[] {4, 5}))
                .hasMessageContaining("no write access to them: b");
        var seen = new AtomicReference<>("");
        bob.monitor("all", value -> seen.set(value.asArray().toList().toString()));
        await().atMost(PATIENCE).until(seen::get, "[2.0, NaN]"::equals);
        ann.put("b.ASG", "DEFAULT");
        await().atMost(PATIENCE).until(seen::get, "[2.0, 3.0]"::equals);
        await().atMost(PATIENCE).until(() -> log.toString().contains("pv=\"gather\" action=\"create all\""));
    }

    @Test
    void anotherIocJudgesAPutByItsCallersNameAndNeverSeesTheHostsOwn() throws IOException {
        String own = "UAG(own) {\"" + System.getProperty("user.name") + "\"} ASG(own) { RULE(1,WRITE) {UAG(own)} }";
        Ioc far =
                keep(ruled("far.acf", own + "ASG(DEFAULT)" + ONLY_ANN, "record(ao, a) record(ao, b) {field(ASG, own)}")
                        .start());
        Ioc host = keep(Ioc.builder()
                .network(Network.isolated().with("EPICS_CA_NAME_SERVERS", "127.0.0.1:" + far.caPort()))
                .clock(clock)
                .service("gather", Map.of("write", List.of("*")))
                .start());
        Client ann = client(host, "ann");
        create(ann, "a,b");

        assertThatThrownBy(() -> ann.put("all", new double[] {1, 2}))
                .hasMessageContaining("1 of 2 members failed: b (no write access)");
        assertThatThrownBy(() -> client(host, "bob").put("all", new double[] {3, 4}))
                .hasMessageContaining("2 of 2 members failed");
        assertThat(ann.get("all").asArray().toList()).containsExactly(1.0, Double.NaN);
        await().atMost(PATIENCE).until(() -> log.toString().contains("trapped user=\"ann\" from=127.0.0.1 via=CA"));

        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(5)).untilAsserted(() -> {
            clock.advance(Duration.ofSeconds(5));
            log.getBuffer().setLength(0);
            far.shell().execute("aspmem DEFAULT 1");
            assertThat(log.toString())
                    .as("idle writers leave")
                    .contains("anonymous")
                    .doesNotContain("\"ann", "\"bob");
        });
        assertThatThrownBy(() -> ann.put("all", new double[] {5, 6})).hasMessageContaining("1 of 2 members failed");
    }

    @Test
    void aMemberThatAppearsInTheIocIsNotReachedFromTheIocsOwnAddress() throws IOException {
        Ioc ioc = keep(ruled("a.acf", OPEN, "")
                .network(Network.isolated()
                        .with("EPICS_CA_MAX_SEARCH_PERIOD", "0.1")
                        .with("EPICS_PVA_MAX_SEARCH_PERIOD", "0.1"))
                .clock(clock)
                .service("gather", Map.of("write", List.of("*")))
                .start());
        Client bob = client(ioc, "bob");
        bob.call("gather", Map.of("op", "create", "name", "all", "pvs", "late", "timeout", "0.2"));
        ioc.add(PvRecord.builder("late", Structure.of(Map.of("value", 7.0))).build());
        await().atMost(PATIENCE)
                .until(() -> bob.call("gather", Map.of("op", "list"))
                                .getArray("value.connected")
                                .getLong(0)
                        == 1);

        assertThat(bob.get("all").asDoubles()[0]).isNaN();
        assertThatThrownBy(() -> bob.put("all", new double[] {1})).hasMessageContaining("just appeared");
        clock.advance(Duration.ofSeconds(5));
        await().atMost(PATIENCE)
                .ignoreExceptions()
                .until(() -> client(ioc, "bob").get("all").asDoubles()[0] == 7);
    }

    @Test
    void theFinderHasOneVerdictOverHttpAndPvAccess() throws Exception {
        Path users = folder.resolve("users.json");
        for (String name : List.of("ann", "bob")) {
            UsersFile.add(users, new User(name, Role.ADMIN, List.of()), "secret", 10);
        }
        Ioc ioc = keep(ruled("a.acf", "ASG(pv:cfService:query)" + ONLY_ANN, "")
                .http(HttpOptions.at("0"))
                .service("finder", Map.of("store", List.of(":memory:"), "users", List.of(users.toString())))
                .start());

        assertThat(status(ioc, "PUT", "bob")).isEqualTo(403);
        assertThat(status(ioc, "PUT", "ann")).isEqualTo(200);
        assertThat(status(ioc, "GET", "bob")).isEqualTo(200);
        await().atMost(PATIENCE).until(() -> log.toString().contains("action=\"PUT resources/tags/golden\""));

        Files.writeString(folder.resolve("a.acf"), "HAG(far) {10.0.0.1} ASG(DEFAULT) { RULE(1,WRITE) {HAG(far)} }");
        ioc.reloadAccessRules();
        assertThat(status(ioc, "GET", "ann")).isEqualTo(403);
        assertThatThrownBy(() -> client(ioc, "ann").call("cfService:query", Map.of("_query", "*")))
                .hasMessageContaining("no read access");
    }

    private static int status(Ioc ioc, String method, String user) throws IOException, InterruptedException {
        byte[] login = (user + ":secret").getBytes(StandardCharsets.UTF_8);
        var request = HttpRequest.newBuilder(
                        ioc.httpAddress().orElseThrow().resolve("/ChannelFinder/resources/tags/golden"))
                .method(method, HttpRequest.BodyPublishers.ofString("{\"name\":\"golden\",\"owner\":\"ops\"}"))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        return HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}

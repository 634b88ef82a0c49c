package io.kicker.services.finder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.services.finder.internal.users.UsersFile;
import io.kicker.services.finder.shared.options.Role;
import io.kicker.services.finder.shared.options.User;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What callers may see of an IOC's own records, and do beside them. JSON is written here with single quotes. */
class OwnRecordsTest {
    private static final String QUERY = "cfService:query";
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    @TempDir
    Path folder;

    private final ManualClock clock = new ManualClock(Instant.EPOCH);
    private Ioc ioc;
    private Client ann;
    private Client bob;
    private String login = "root";

    @BeforeEach
    void start() throws IOException {
        Path users = folder.resolve("users.json");
        UsersFile.add(users, new User("root", Role.ADMIN, List.of()), "pw", 10);
        UsersFile.add(users, new User("recceiver", Role.CHANNEL, List.of("cf-update")), "pw", 10);
        ioc = Ioc.builder()
                .network(Network.isolated())
                .clock(clock)
                .accessRules(Files.writeString(folder.resolve("a.acf"), """
                        UAG(ops) {ann} ASG(DEFAULT) { RULE(1,WRITE) }
                        ASG(secret) { RULE(1,WRITE) {UAG(ops)} }
                        ASG(value) { RULE(0,READ) RULE(1,WRITE) {UAG(ops)} }"""))
                .loadText("""
                        record(ao, a) { field(ASG, secret) field(DESC, "9911") alias(a2) info("finder:tags", "vault") }
                        record(ao, b) { field(ASG, value) field(DESC, "9912") info("finder:door", "9913") }
                        record(ao, c) { field(DESC, "open") }""")
                .http(HttpOptions.at("0"))
                .service("finder", Map.of("store", List.of(store()), "users", List.of(users.toString())))
                .service("gather", Map.of())
                .start();
        ann = Client.builder(ioc.network()).user("ann").timeout(PATIENCE).build();
        bob = Client.builder(ioc.network()).user("bob").timeout(PATIENCE).build();
    }

    @AfterEach
    void stop() {
        ann.close();
        bob.close();
        ioc.close();
    }

    private String store() {
        return folder.resolve("store").toString();
    }

    private static String found(Client client, String query) {
        return String.join(
                " ",
                client.call(QUERY, Map.of("_query", query))
                        .getArray("value.channelName")
                        .toStrings());
    }

    /** The status, a blank and the body. */
    private String send(String method, String path, String body) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(
                        ioc.httpAddress().orElseThrow().resolve("/ChannelFinder/resources/" + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .header(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder().encodeToString((login + ":pw").getBytes(StandardCharsets.UTF_8)));
        var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        return response.statusCode() + " " + response.body().replace('"', '\'');
    }

    private String get(String path) throws IOException, InterruptedException {
        return send("GET", path, "");
    }

    @Test
    void whatIsHiddenNeitherMatchesNorCountsNorSorts() {
        // For each query, what is found with the right to read, and without it.
        Map.of(
                        "recordDesc=99*", List.of("a a2 b", ""),
                        "recordDesc!=open", List.of("a a2 b", ""),
                        "recordDesc!=*", List.of("", "a a2 b"),
                        "~tag!=vault", List.of("b c", "a a2 b c"),
                        "~name!=a* *=*", List.of("b c", "c"),
                        "* ~sort=recordDesc", List.of("a a2 b c", "c a a2 b"))
                .forEach((query, expected) -> {
                    assertThat(List.of(found(ann, query), found(bob, query)))
                            .as(query)
                            .isEqualTo(expected);
                    assertThat(bob.call(QUERY, Map.of("_query", query, "_count", "true"))
                                    .getArray("value.count")
                                    .getLong(0))
                            .isEqualTo(
                                    expected.get(1).isEmpty()
                                            ? 0
                                            : expected.get(1).split(" ").length);
                });
        assertThat(bob.call(QUERY, Map.of("_name", "a*|b")).getArray("labels").toStrings())
                .containsExactly("channelName", "owner");
        assertThat(found(ann, "* ~sort=door")).isEqualTo("b a a2 c");
        assertThatThrownBy(() -> found(bob, "* ~sort=door")).hasMessageContaining("no such property");

        var gather = Map.of("op", "get", "query", "recordDesc=9911");
        assertThat(ann.call("gather", gather).toString()).contains("a2");
        assertThatThrownBy(() -> bob.call("gather", gather)).hasMessageContaining("nothing in the finder matches");
    }

    @Test
    void httpShowsOnlyTheNamesAndNoWriteBringsOutMore() throws Exception {
        for (String path : List.of(
                "channels",
                "channels/a",
                "channels/combined",
                "scroll",
                "tags",
                "properties",
                "properties/recordDesc")) {
            assertThat(get(path)).startsWith("200").doesNotContain("'991", "vault", "door");
        }
        assertThat(get("channels/a2")).isEqualTo("200 {'name':'a2','owner':'ioc','properties':[],'tags':[]}");
        assertThat(get("channels/count?recordDesc=*")).isEqualTo("200 1");
        assertThat(get("tags/vault")).startsWith("404");

        assertThat(send("POST", "channels/a", "{'name':'a','owner':'ioc'}")).isEqualTo(get("channels/a"));
        assertThat(send("POST", "channels/a", "{'name':'elsewhere','owner':'ioc'}"))
                .startsWith("403");
        assertThat(send("PUT", "channels/a", "{'name':'a','owner':'ioc'}")).startsWith("403");
        assertThat(found(ann, "recordDesc=9911")).isEqualTo("a a2");
    }

    @Test
    void anotherFinderOnTheStoreHidesThemTooAndBothFollowAChange() throws IOException {
        try (var other = new FinderIoc(Ioc.builder(), store())) {
            assertThat(found(other.client, "recordDesc=*")).isEqualTo("c");
            ann.put("a.ASG", "DEFAULT");
            ann.put("c.ASG", "secret");
            assertThat(found(bob, "recordDesc=*")).isEqualTo("a a2");
            other.await(() -> {
                clock.advance(Duration.ofSeconds(1));
                return found(other.client, "recordDesc=*").equals("a a2");
            });
        }
    }

    @Test
    void aRecceiverCleansUpItsOwnChannelsAndNoOthers() throws Exception {
        login = "recceiver";
        assertThat(get("properties")).contains("pvStatus");
        for (String missing : List.of("recceiverID", "door")) {
            assertThat(send("PUT", "properties/" + missing, "{'name':'%s','owner':'cf-update'}".formatted(missing)))
                    .startsWith("200");
        }
        assertThat(send("PUT", "channels", """
                [{'name':'far','owner':'cf-update',
                  'properties':[{'name':'pvStatus','value':'Active'},{'name':'recceiverID','value':'r'}]}]""")).startsWith("200");
        String cleanUp = """
                {'name':'pvStatus','owner':'cf-update','value':'Inactive',
                 'channels':[{'name':'%s','owner':'recceiver','properties':[{'name':'pvStatus','value':'Inactive'}]}]}""";
        assertThat(send("POST", "properties/pvStatus", cleanUp.formatted("far")))
                .startsWith("200 {'name':'pvStatus','owner':'ioc'");
        assertThat(get("channels?pvStatus=Active&recceiverID=r")).isEqualTo("200 []");

        assertThat(send("POST", "properties/pvStatus", cleanUp.formatted("c"))).startsWith("401");
        assertThat(send("PUT", "properties/pvStatus", cleanUp.formatted("far"))).startsWith("401");
        assertThat(send("POST", "properties/pvStatus", "{'name':'mine','owner':'cf-update'}"))
                .startsWith("401");
        assertThat(send("DELETE", "properties/pvStatus/c", "")).startsWith("401");
        assertThat(send("DELETE", "properties/pvStatus", "")).startsWith("401");
        assertThat(found(ann, "pvStatus=Active")).isEqualTo("a a2 b c");
        assertThat(found(ann, "door=9913")).isEqualTo("b");
    }
}

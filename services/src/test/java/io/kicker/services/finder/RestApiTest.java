package io.kicker.services.finder;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.network.Network;
import io.kicker.services.finder.internal.query.Term;
import io.kicker.services.finder.internal.query.Terms;
import io.kicker.services.finder.internal.users.UsersFile;
import io.kicker.services.finder.shared.options.Role;
import io.kicker.services.finder.shared.options.User;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JSON is written here with single quotes. */
class RestApiTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient CLIENT = HttpClient.newHttpClient();
    private static final int FEW_ROUNDS = 10;

    @TempDir
    Path folder;

    private Path users;
    private Ioc ioc;
    private String login = "root:secret";

    @BeforeEach
    void start() throws Exception {
        users = folder.resolve("users.json");
        UsersFile.add(users, new User("root", Role.ADMIN, List.of()), "secret", FEW_ROUNDS);
        ioc = Ioc.builder()
                .network(Network.isolated())
                .http(HttpOptions.at("0"))
                .service("finder", Map.of("store", List.of(":memory:"), "users", List.of(users.toString())))
                .start();
        ok("PUT properties", "[{'name':'type','owner':'props'},{'name':'s','owner':'props','channels':null}]");
        ok("PUT tags/golden", "{'name':'golden','owner':'ops'}");
        ok("PUT channels", """
                [{'name':'a','owner':'ops','properties':[{'name':'type','owner':'x','value':'BPM'}],'tags':[{'name':'golden'}]},
                 {'name':'b','owner':'rf','properties':[{'name':'s','value':1.50}]}]""");
    }

    @AfterEach
    void stop() {
        ioc.close();
    }

    private HttpResponse<String> send(String line, String body) throws IOException, InterruptedException {
        String[] words = line.split(" ", 2);
        URI uri = ioc.httpAddress().orElseThrow().resolve("/ChannelFinder/resources/" + words[1]);
        var request = HttpRequest.newBuilder(uri.normalize())
                .method(words[0], HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8)));
        return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private int status(String line, String body) throws Exception {
        return send(line, body).statusCode();
    }

    private JsonNode ok(String line, String body) throws Exception {
        HttpResponse<String> response = send(line, body);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body());
    }

    private JsonNode get(String path) throws Exception {
        return ok("GET " + path, "");
    }

    private static List<String> names(JsonNode list) {
        return IntStream.range(0, list.size())
                .mapToObj(i -> list.get(i).get("name").asText())
                .toList();
    }

    private static JsonNode json(String text) throws IOException {
        return JSON.readTree(text.replace('\'', '"'));
    }

    @Test
    void answersHaveExactlyChannelFindersKeys() throws Exception {
        assertThat(get("channels/a")).isEqualTo(json("""
                {'name':'a','owner':'ops','properties':[{'name':'type','owner':'props','value':'BPM','channels':[]}],
                 'tags':[{'name':'golden','owner':'ops','channels':[]}]}"""));
        assertThat(get("properties/s?withChannels=false"))
                .isEqualTo(json("{'name':'s','owner':'props','value':null,'channels':[]}"));
        assertThat(get("properties/s").at("/channels/0/properties/0/value").asText())
                .isEqualTo("1.50");
        assertThat(get("tags")).isEqualTo(json("[{'name':'golden','owner':'ops','channels':[]}]"));
        assertThat(get("channels?type=none")).isEqualTo(json("[]"));
        assertThat(get("..").get("name").asText()).isNotEmpty();
    }

    @Test
    void putReplacesAndPostMergesOrRenames() throws Exception {
        ok("POST channels/a", "{'name':'a','owner':'new','properties':[{'name':'s','value':'2'}]}");
        assertThat(names(get("channels?type=BPM&s=2&~tag=golden"))).containsExactly("a");
        ok("POST channels/a", "{'name':'c','owner':'new'}");
        assertThat(names(get("channels?type=BPM"))).containsExactly("c");
        assertThat(status("POST channels/c", "{'name':'b','owner':'new'}")).isEqualTo(409);
        assertThat(ok("PUT channels", "[{'name':'c','owner':'ignored'}]"))
                .isEqualTo(json("[{'name':'c','owner':'new','properties':[],'tags':[]}]"));
        assertThat(ok("DELETE channels", "['c','missing','c']").asInt()).isOne();
        ok("DELETE channels/b", "");
        assertThat(get("channels")).isEmpty();
    }

    @Test
    void definitionsAreAttachedWithoutChangingAChannelsOwner() throws Exception {
        ok("PUT tags/golden", "{'name':'golden','owner':'ops','channels':[{'name':'b','owner':'thief'}]}");
        assertThat(names(get("tags/golden").get("channels"))).containsExactly("b");
        assertThat(get("channels/b").get("owner").asText()).isEqualTo("rf");
        ok("POST tags/golden", "{'name':'best','owner':'ops','channels':[{'name':'a'}]}");
        assertThat(names(get("channels?~tag=best"))).containsExactly("a", "b");
        ok("DELETE tags/best/a", "");
        ok("PUT properties/type/b", "{'name':'type','value':'COR'}");
        ok(
                "POST properties",
                "[{'name':'s','owner':'x','value':'no','channels':[{'name':'a','properties':[{'name':'s','value':'7'}]}]}]");
        assertThat(names(get("channels?~tag!=best&s=7"))).containsExactly("a");
        assertThat(names(get("channels?type=cor"))).containsExactly("b");
        ok("DELETE properties/type", "");
        assertThat(names(get("channels/a").get("properties"))).containsExactly("s");
    }

    @Test
    void aFaultyRequestGetsItsStatusAndChangesNothing() throws Exception {
        JsonNode before = get("channels");
        String good = "{'name':'new','owner':'o'}";
        assertThat(status("PUT channels", "[" + good + ",{'name':'x','owner':'o','tags':[{'name':'GOLDEN'}]}]"))
                .isEqualTo(404);
        assertThat(status("PUT channels", "[" + good + ",{'name':'x','owner':''}]"))
                .isEqualTo(400);
        assertThat(status("PUT channels", "[" + good + ",")).isEqualTo(400);
        assertThat(status("PUT channels/new", good + good)).isEqualTo(400);
        assertThat(status("PUT channels/a", "{'tags':[".repeat(1000))).isEqualTo(400);
        assertThat(status("PUT channels/a", "{'name':'a','owner':'o','properties':[{'name':'s','value':''}]}"))
                .isEqualTo(400);
        assertThat(status("PUT tags/golden", "{'name':'golden','owner':'ops','channels':[{'name':'none'}]}"))
                .isEqualTo(404);
        assertThat(status("PUT properties/s", "{'name':'s','owner':'o','channels':[{'name':'none'}]}"))
                .isEqualTo(400);
        assertThat(status("PUT tags/golden/none", "")).isEqualTo(404);
        assertThat(status("DELETE channels/A", "")).isEqualTo(404);
        assertThat(status("GET channels/%00", "")).isEqualTo(404);
        assertThat(status("GET channels?~size=-1", "")).isEqualTo(400);
        assertThat(status("GET channels?~nmae=a", "")).isEqualTo(400);
        assertThat(get("channels")).isEqualTo(before);
    }

    @Test
    void writesObeyRolesAndOwnersAsTheUsersFileHasThemNow() throws Exception {
        UsersFile.add(users, new User("ann", Role.PROPERTY, List.of("OPS")), "pw", FEW_ROUNDS);
        login = "ann:pw";
        ok("PUT tags/golden/b", "");
        ok("PUT properties/mine", "{'name':'mine','owner':'ann'}");
        assertThat(status("DELETE properties/type", "")).isEqualTo(401);
        assertThat(status("POST properties/type", "{'name':'type','owner':'ann'}"))
                .isEqualTo(401);
        assertThat(status("POST tags/golden", "{'name':'golden','owner':'rf'}")).isEqualTo(401);
        assertThat(status("DELETE channels/a", "")).isEqualTo(401);

        UsersFile.add(users, new User("ann", Role.CHANNEL, List.of("ops")), "changed", FEW_ROUNDS);
        for (String wrong : List.of("ann:pw", "nobody:secret", "root:", "")) {
            login = wrong;
            assertThat(status("DELETE channels/a", "")).as(wrong).isEqualTo(401);
            assertThat(get("channels")).hasSize(2);
        }
        login = "ann:changed";
        assertThat(status("DELETE channels", "['a','b']")).isEqualTo(401);
        assertThat(status("PUT channels/other", "{'name':'b','owner':'ann'}")).isEqualTo(401);
        ok("DELETE channels/a", "");
        assertThat(users).content().doesNotContain("changed", "secret");

        Files.writeString(users, "{ broken");
        assertThat(status("DELETE tags/golden", "")).isEqualTo(401);
    }

    @Test
    void oddNamesWorkAsEachClientWritesThemInAPath() throws Exception {
        ok("PUT channels/SR%7BA%2F1%7D+x", "{'name':'SR{A/1} x','owner':'o'}");
        ok("PUT channels/I+", "{'name':'I+','owner':'o'}");
        ok("PUT tags/golden/SR%7BA%2F1%7D+x", "");
        assertThat(get("channels/I+").get("name").asText()).isEqualTo("I+");
        assertThat(names(get("channels?~name=sr%7B*;I%2B&~tag=golden"))).containsExactly("SR{A/1} x");
    }

    @Test
    void anUnknownPropertyOrAComparisonFindsNothingAsInChannelFinder() throws Exception {
        ok("PUT properties/s", "{'name':'s','owner':'o'}");
        ok("PUT channels", "[{'name':'a','owner':'o','properties':[{'name':'s','value':'1'}]}]");
        assertThat(names(get("channels?ss=1"))).isEmpty();
        assertThat(names(get("channels?s%3C=1"))).isEmpty();
    }

    @Test
    void aBackslashMakesAnyCharacterPlain() throws Exception {
        ok("PUT properties/s!", "{'name':'s!','owner':'o'}");
        ok("PUT channels", "[{'name':'SR{A}=1 ','owner':'o','properties':[{'name':'s!','value':'C:\\\\x'}]}]");
        for (String query : List.of("~name=*%5C%7B%5CA*", "~name=*1%5C%20", "s%5C!=C:%5C%5Cx", "s%5C!=*&~sort=s%5C!")) {
            assertThat(names(get("channels?" + query))).as(query).containsExactly("SR{A}=1 ");
        }
        assertThat(Terms.split("a\\=1\\ \\\" b=\\\\").stream().map(Term::of))
                .containsExactly(new Term("~name", "", "a\\=1\\ \\\""), new Term("b", "=", "\\\\"));
    }

    @Test
    void moreThanTenThousandComeWholeOrInPages() throws Exception {
        ok(
                "PUT channels",
                IntStream.range(0, 10_100)
                        .mapToObj("{'name':'n%05d','owner':'o'}"::formatted)
                        .collect(Collectors.joining(",", "[", "]")));
        assertThat(get("channels?~name=n*").size()).isEqualTo(10_100);
        assertThat(get("channels/count?~name=n*&~size=1").asInt()).isEqualTo(10_100);
        assertThat(names(get("channels?~name=n*&~from=10050&~size=1"))).containsExactly("n10050");
        assertThat(get("channels/combined?~size=3").get("count").asInt()).isEqualTo(3);
        assertThat(get("channels/combined?~size=3&~track_total_hits=true")
                        .get("count")
                        .asInt())
                .isEqualTo(10_102);
        assertThat(get("scroll?~name=n*").get("id").asText()).isEqualTo("n09999");
        assertThat(get("scroll/n09999?~name=n*").get("channels").size()).isEqualTo(100);
        assertThat(get("scroll/n10099")).isEqualTo(json("{'id':null,'channels':[]}"));
    }
}

package io.kicker.services.console.internal;

import static io.kicker.services.console.internal.PageSocket.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.PvRecord;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Structure;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebConsoleTest {
    private static final String DATABASE = """
            record(ao, volts) { field(DESC, "Main supply") field(EGU, V) field(VAL, 1) field(PINI, YES) field(HIGH, 5) field(HSV, MINOR) }
            record(int64out, big) { field(VAL, 9007199254740993) field(PINI, YES) }
            record(ai, never) {}
            record(bo, trip) { field(VAL, 1) field(ONAM, Tripped) field(OSV, MAJOR) field(PINI, YES) }
            """;

    private Ioc ioc;
    private Web web;

    private void start(Map<String, String> environment, String database) throws IOException {
        ioc = Web.ioc(environment).loadText(database).start();
        web = Web.of(ioc);
    }

    @AfterEach
    void stop() {
        ioc.close();
    }

    private List<String> names(String list) throws Exception {
        return web.json("console/api/" + list).get("rows").findValuesAsText("name");
    }

    @Test
    void listsAreSearchedAndPaged() throws Exception {
        start(
                Map.of(),
                DATABASE
                        + IntStream.range(0, 150)
                                .mapToObj(n -> "record(ai, r" + n + ") {}")
                                .collect(Collectors.joining()));
        assertThat(names("records?q=SUPPLY+vol")).containsExactly("volts");
        assertThat(names("records?q=?IG")).containsExactly("big");
        assertThat(names("records?q=volts.EGU")).containsExactly("volts.EGU");
        assertThat(web.json("console/api/records?q=r*").get("more").asBoolean()).isTrue();
        assertThat(names("records?q=r*&from=100")).hasSize(50).startsWith("r100");
        ioc.shell().execute("dbpf volts 6");
        assertThat(names("alarms")).startsWith("trip", "volts", "never");
        assertThat(web.get("console/api/records?from=-1").statusCode()).isEqualTo(400);
        assertThat(web.get("console/api/finder").body()).contains("no item finder");
    }

    @ParameterizedTest
    @CsvSource({"Accept, false, ann", "X-Forwarded-For, false, (hidden)", "X-Forwarded-For, true, ann"})
    void userNamesStayOnThisHostUnlessTheOperatorAllowsMore(String header, boolean allowed, String shown)
            throws Exception {
        HttpOptions options = HttpOptions.at("0");
        ioc = Web.ioc(Map.of())
                .http(allowed ? options.withUserNames() : options)
                .loadText(DATABASE)
                .start();
        web = Web.of(ioc);
        try (Client ann = Client.builder(ioc.network()).user("ann").build()) {
            ann.pv("ca://volts").connect();
            String id = web.json("console/api/clients").findValue("id").asText();
            for (String list : List.of("clients", "channels?q=" + id)) {
                assertThat(web.send("GET", "console/api/" + list, header, "192.0.2.9")
                                .body())
                        .contains("\"user\":\"" + shown + '"');
            }
            assertThat(web.send("GET", "console/api/clients?q=an", header, "192.0.2.9")
                            .body()
                            .contains(id))
                    .as("found by a part of the name")
                    .isEqualTo(shown.equals("ann"));
        }
    }

    @Test
    void onlyThePagesOwnFilesAreServed() throws Exception {
        start(Map.of(), DATABASE);
        assertThat(web.get("").headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'");
        assertThat(web.get("console/uplot.js").body()).contains("uPlot");
        for (String path : List.of("console/Json.class", "console/..%2Fstatus%2Fstatus.db", "console/absent.js", "x")) {
            assertThat(web.get(path).statusCode()).as(path).isEqualTo(404);
        }
        assertThat(web.send("PUT", "console/api/records").statusCode()).isEqualTo(405);
        assertThat(web.get("console/live").statusCode()).isEqualTo(426);
    }

    @Test
    void valuesAndAlarmsAreLiveAndPvsMayComeAndGo() throws Exception {
        start(Map.of(), DATABASE);
        try (var page = new PageSocket(web)) {
            page.send("{\"watch\": [\"volts\", \"big\", \"trip\", \"later\"]}");
            assertThat(page.awaitReading("volts", "value", "1.0").get("units").asText())
                    .isEqualTo("V");
            page.awaitReading("big", "value", "9007199254740993");
            page.awaitReading("trip", "label", "Tripped");
            ioc.shell().execute("dbpf volts 6");
            page.awaitReading("volts", "severity", "MINOR");
            page.awaitReading("later", "kind", "unavailable");
            ioc.add(PvRecord.builder("later", Structure.of(Map.of("value", 2.5)))
                    .build());
            page.awaitReading("later", "value", "2.5");
            ioc.remove("later");
            page.awaitReading("later", "kind", "unavailable");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CHAR  | Default | 47, 97, 0        | value | /a
            CHAR  | Default | 47, 97           | value | /a
            CHAR  | Default | -62, -75, 65, 0  | value | µA
            CHAR  | String  | 47, 97, 0        | value | /a
            UCHAR | String  | 47, 97, 0, 1     | value | /a
            UCHAR | Default | 47, 97, 0, 0     | value | /a
            UCHAR | Default | 47, 97           | kind  | array
            CHAR  | Decimal | 47, 97, 0        | kind  | array
            CHAR  | Default | 47, 0, 97        | kind  | array
            CHAR  | Default | 1, 2, 0          | kind  | array
            CHAR  | Default | 47, -100, 0      | kind  | array
            """)
    void bytesThatHoldTextAreShownAsText(String type, String form, String bytes, String key, String shown)
            throws Exception {
        start(Map.of(), """
                record(waveform, w) { field(FTVL, %s) field(NELM, 9) field(INP, [%s]) info(Q:form, %s) }
                """.formatted(type, bytes, form));
        try (var page = new PageSocket(web)) {
            page.send("{\"watch\": [\"w\"]}");
            page.awaitReading("w", key, shown);
        }
    }

    @Test
    void aLongArrayIsThinnedWithoutLosingItsPeaks() throws Exception {
        start(Map.of(), DATABASE);
        double[] values = new double[100_003];
        values[777] = 9;
        values[100_002] = -4;
        ioc.add(PvRecord.builder("wave", Structure.of(Map.of("value", Array.ofDoubles(values))))
                .build());
        try (var page = new PageSocket(web)) {
            page.send("{\"detail\": [\"wave\"]}");
            JsonNode wave = page.awaitReading("wave", "length", "100003");
            var points = new HashMap<Integer, Double>();
            for (int i = 0; i < wave.get("x").size(); i++) {
                points.put(wave.get("x").get(i).asInt(), wave.get("y").get(i).asDouble());
            }
            assertThat(points)
                    .hasSizeLessThanOrEqualTo(4096)
                    .containsEntry(777, 9.0)
                    .containsEntry(100_002, -4.0);
        }
    }

    @Test
    void otherSitesAndExcessAreRefused() throws Exception {
        start(Map.of("EPICS_KICKER_MAX_CONSOLE_PVS", "2", "EPICS_KICKER_MAX_WEBSOCKETS", "1"), DATABASE);
        assertRefused(403, "https://elsewhere.example");
        assertThat(web.send("GET", "console/api/records", "Origin", "https://elsewhere.example")
                        .statusCode())
                .isEqualTo(403);
        try (var page = new PageSocket(web)) {
            assertRefused(503, "http://localhost");
            page.send("{\"watch\": [\"a\", \"b\", \"c\"]}");
            assertThat(page.closed)
                    .succeedsWithin(PATIENCE)
                    .asString()
                    .contains("1008", "EPICS_KICKER_MAX_CONSOLE_PVS");
        }
    }

    private void assertRefused(int status, String origin) throws IOException {
        try (var socket = new Socket(web.root().getHost(), web.root().getPort())) {
            socket.getOutputStream().write(Web.handshake("/console/live", origin));
            assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 " + status);
        }
    }

    @Test
    void nonsenseClosesItsSocketWithAReason() throws IOException {
        start(Map.of(), DATABASE);
        for (String nonsense : List.of("{", "[1]", "{\"watch\": [1]}")) {
            try (var page = new PageSocket(web)) {
                page.send(nonsense);
                assertThat(page.closed).succeedsWithin(PATIENCE).asString().matches("1008 .+");
            }
        }
    }

    @Test
    void whatAnAnonymousUserMayNotReadIsNowhereAndAChangeOfRulesReachesAnOpenPage(@TempDir Path folder)
            throws Exception {
        String rules = """
                UAG(staff) { ada }
                ASG(DEFAULT) { RULE(1, WRITE) }
                ASG(VAULT) { RULE(1, WRITE) { UAG(staff) } %s }
                """;
        Path file = Files.writeString(folder.resolve("rules.acf"), rules.formatted(""));
        ioc = Web.ioc(Map.of()).loadText(DATABASE + """
                        record(ao, secret) {
                            field(ASG, VAULT) field(DESC, "Spare supply")
                            field(VAL, 7) field(PINI, YES) field(HIGH, 5) field(HSV, MINOR)
                        }
                        """).accessRules(file).start();
        web = Web.of(ioc);
        try (var page = new PageSocket(web);
                Client ada = Client.builder(ioc.network())
                        .user("ada")
                        .timeout(PATIENCE)
                        .build()) {
            ada.get("ca://secret");
            ada.get("ca://volts");
            String channels = "channels?q="
                    + web.json("console/api/clients").findValue("id").asText();
            assertThat(names(channels)).containsExactly("volts");
            assertThat(names("records?q=supply")).containsExactly("volts");
            assertThat(names("records?q=secret.DESC")).isEmpty();
            assertThat(names("alarms")).doesNotContain("secret");
            assertThat(web.json("console/api/fields?q=secret").get("fields")).isEmpty();
            page.send("{\"watch\": [\"secret\"]}");
            page.awaitReading("secret", "kind", "unavailable");

            Files.writeString(file, rules.formatted("RULE(1, READ)"));
            ioc.reloadAccessRules();
            page.awaitReading("secret", "value", "7.0");
            assertThat(names(channels)).contains("secret");
            assertThat(names("alarms")).contains("secret");
            assertThat(web.json("console/api/fields?q=secret").get("fields")).isNotEmpty();

            Files.writeString(file, rules.formatted(""));
            ioc.reloadAccessRules();
            page.awaitReading("secret", "kind", "unavailable");
        }
    }
}

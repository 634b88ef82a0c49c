package io.kicker.system.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.system.Run;
import io.kicker.text.JsonReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that a running IOC shows, and the keys of the JSON that commands print, as text. */
final class ServedListing {
    private static final List<String> JSON_ROUTES = List.of(
            "/health",
            "/ChannelFinder",
            "/ChannelFinder/resources/channels",
            "/ChannelFinder/resources/scroll",
            "/ChannelFinder/resources/properties",
            "/ChannelFinder/resources/tags");
    private static final List<String> CLIENT_COMMANDS = List.of(
            "get pva://PREFIX:HEALTH",
            "put pva://PREFIX:HEARTBEAT 1",
            "monitor --count 1 pva://PREFIX:HEALTH",
            "info ca://PREFIX:HEALTH",
            "call gather op=list",
            "why PREFIX:HEALTH",
            "find PREFIX:HEALTH",
            "gather create g PREFIX:HEARTBEAT",
            "gather list",
            "gather get g",
            "gather put g 1",
            "gather monitor g --count 1",
            "gather delete g");

    /** A word in capitals stands for a file. */
    private static final List<String> OFFLINE_COMMANDS = List.of(
            "check FAULTY",
            "finder import ITEMS --finder STORE",
            "finder export --finder STORE",
            "model list",
            "model run fnp output",
            "model sweep fnp output users=1..2",
            "model validate vax",
            "model fit wan MEASURED --vary latency_ms");

    private static final String MEASURED = """
            scenario,parameters,metric,value
            traffic,reply_bytes=24,round_trip,12
            traffic,reply_bytes=48,round_trip,12
            traffic,reply_bytes=96,round_trip,12
            """;

    private final List<String> lines = new ArrayList<>();

    private ServedListing() {}

    static List<String> lines(Path scratch) throws IOException {
        var listing = new ServedListing();
        var nowhere = new PrintWriter(Writer.nullWriter());
        try (Ioc ioc = Ioc.builder()
                .console(nowhere, nowhere)
                .network(Network.isolated())
                .http(HttpOptions.at("0"))
                .status("PREFIX")
                .autosave(scratch.resolve("autosave"))
                .service("gather", Map.of())
                .service("finder", Map.of("store", List.of(":memory:")))
                .start()) {
            listing.addServed(ioc);
        }
        listing.addOffline(scratch);
        return listing.lines;
    }

    private void addOffline(Path scratch) throws IOException {
        Map<String, Path> files = Map.of(
                "FAULTY", Files.writeString(scratch.resolve("faulty.db"), "record(ai, a) { field(NONE, 1) }"),
                "ITEMS", Files.writeString(scratch.resolve("items.csv"), "name,cell\na,1\n"),
                "STORE", scratch.resolve("items.finder"),
                "MEASURED", Files.writeString(scratch.resolve("measured.csv"), MEASURED));
        for (String command : OFFLINE_COMMANDS) {
            Run run = Run.kicker(Stream.of((command + " --json").split(" "))
                    .map(word -> files.containsKey(word) ? files.get(word).toString() : word)
                    .toArray(String[]::new));
            assertThat(run.out()).as("%s: %s", command, run.err()).isNotEmpty();
            addKeys("kicker " + command + " --json", run.out());
        }
    }

    private void addServed(Ioc ioc) throws IOException {
        add("PVs of --status PREFIX, --gather and --finder", ioc.channels().names().stream());
        add(
                "GET /metrics",
                fetch(ioc, "/metrics")
                        .lines()
                        .filter(line -> line.startsWith("kicker_"))
                        .map(line -> line.replaceAll("=\"[^\"]*\"| \\S+$", "")));
        for (String command : CLIENT_COMMANDS) {
            addKeys("kicker " + command + " --json", run(ioc, command + " --json"));
        }
        addKeys("kicker list HOST --json", run(ioc, "list 127.0.0.1:" + ioc.pvaPort() + " --json"));
        for (String route : JSON_ROUTES) {
            addKeys("GET " + route, fetch(ioc, route));
        }
    }

    private void add(String heading, Stream<String> names) {
        lines.addAll(List.of("", heading));
        new TreeSet<>(names.toList()).forEach(name -> lines.add("    " + name));
    }

    private void addKeys(String heading, String json) {
        add(heading, keys("", JsonReader.read(json, Settings.ofProcess())));
    }

    private static Stream<String> keys(String path, @Nullable Object json) {
        // The notation for types belongs to PvJson, and is not repeated here.
        if (json instanceof Map<?, ?> members && !members.containsKey("@id")) {
            return members.entrySet().stream().flatMap(member -> keys(path + "." + member.getKey(), member.getValue()));
        } else if (json instanceof List<?> items && !items.isEmpty()) {
            return items.stream().flatMap(item -> keys(path + "[]", item));
        }
        return Stream.of(json instanceof List ? path + "[]" : path);
    }

    private static String run(Ioc ioc, String command) {
        Run run = Run.kicker(ioc.network().environment(), "", optionsFirst(command + " --network local -w 60"));
        assertThat(run.status()).as("%s: %s", command, run.err()).isZero();
        return run.out();
    }

    /** All that follows the name in a put is its value. */
    private static String[] optionsFirst(String line) {
        return line.replaceFirst("^put (\\S+ \\S+) (.*)", "put $2 $1").split(" ");
    }

    private static String fetch(Ioc ioc, String path) throws IOException {
        try (InputStream in =
                ioc.httpAddress().orElseThrow().resolve(path).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}

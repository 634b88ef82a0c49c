package io.kicker.services.gather;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.PvRecord;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.server.Server;
import io.kicker.services.gather.shared.SnapshotReader;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatherTest {
    private static final String NEAR = """
            record(ao, near) { field(VAL, 1) field(PINI, YES) info(finder:kind, magnet) info(finder:s, 10) }
            record(ao, nearer) { field(VAL, 4) field(PINI, YES) info(finder:kind, magnet) info(finder:s, 9) }
            record(stringout, word) { field(VAL, "ready") field(PINI, YES) }
            record(ao, locked) { field(DISP, 1) }
            """;
    private static final String FAR = """
            record(ao, far:a) { field(VAL, 2) field(PINI, YES) field(MDEL, 100) }
            record(ao, far:b) { field(VAL, 3) field(PINI, YES) field(HIGH, 3) field(HSV, MINOR) }
            record(waveform, far:trace) { field(FTVL, SHORT) field(NELM, 4) }
            """;

    private final Network network = Network.isolated();
    private final ManualClock clock = new ManualClock(Instant.ofEpochSecond(1_700_000_000));
    private final Client client =
            Client.builder(network).timeout(Duration.ofSeconds(30)).build();
    private final List<AutoCloseable> running = new ArrayList<>(List.of(client));

    @TempDir
    Path folder;

    @AfterEach
    void stop() throws Exception {
        for (AutoCloseable part : running) {
            part.close();
        }
    }

    private Ioc far() throws IOException {
        Ioc ioc = Ioc.builder().network(network).loadText(FAR).start();
        running.add(ioc);
        return ioc;
    }

    private Ioc host(String... options) throws IOException {
        var given = new HashMap<String, List<String>>();
        for (int i = 0; i < options.length; i += 2) {
            given.put(options[i], List.of(options[i + 1]));
        }
        Ioc ioc = Ioc.builder()
                .network(network)
                .clock(clock)
                .loadText(NEAR)
                .service("finder", Map.of("store", List.of(":memory:")))
                .service("gather", given)
                .start();
        running.add(ioc);
        return ioc;
    }

    private Structure call(String... pairs) {
        var arguments = new HashMap<String, String>();
        for (String pair : pairs) {
            arguments.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
        }
        return client.call("gather", arguments);
    }

    /** The time-out is for a busy machine; only a test of a missing member would have to sit it out. */
    private void create(String name, String pvs, String... more) {
        var pairs = new ArrayList<>(List.of("op=create", "name=" + name, "pvs=" + pvs, "timeout=10"));
        pairs.addAll(List.of(more));
        call(pairs.toArray(String[]::new));
    }

    private List<String> gathers() {
        return call("op=list").getArray("value.name").toStrings();
    }

    private ConditionFactory asTimePasses() {
        return await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(20))
                .conditionEvaluationListener(condition -> clock.advance(Duration.ofSeconds(1)));
    }

    @Test
    void localAndRemoteMembersAreReadAndWrittenAsOneOverBothProtocols() throws IOException {
        far();
        host("write", "far:*");
        create("all", "near, ca://far:a,pva://far:b");

        Structure value = client.get("pva://all").structure();
        assertThat(value.type().id()).isEqualTo("epics:nt/NTScalarMultiChannel:1.0");
        assertThat(value.type().fields())
                .containsAll(
                        NormativeTypes.scalarMultiChannel(ScalarType.DOUBLE).fields());
        assertThat(value.getArray("value").toDoubles()).containsExactly(1, 2, 3);
        assertThat(value.getArray("severity").toList()).containsExactly(0, 0, 1);
        assertThat(value.getArray("isConnected").toList()).containsOnly(true);
        assertThat(value.getString("alarm.message")).isEqualTo("pva://far:b: HIGH");

        client.put("ca://all", new double[] {7, 8, 9}, Options.DEFAULT.withCompletion());
        assertThat(client.get("ca://all").asDoubles()).containsExactly(7, 8, 9);
        assertThat(client.get("far:b").asDouble()).isEqualTo(9);
    }

    @Test
    void aMemberOfAnotherServerKeepsItsUserTag() throws IOException {
        Structure value =
                NormativeTypes.scalar(ScalarType.DOUBLE).defaultValue().with("timeStamp.userTag", 42);
        Channel tagged = new Channel() {
            @Override
            public Description describe() {
                return Description.structure(value.type(), 1, "tagged");
            }

            @Override
            public void read(Sample into) {
                into.setValue(value);
            }
        };
        running.add(Server.builder(new Source() {
                    @Override
                    public boolean has(String name) {
                        return name.equals("tagged");
                    }

                    @Override
                    public Channel open(String name, Caller caller, Channel.Listener listener) {
                        return tagged;
                    }

                    @Override
                    public List<String> names() {
                        return List.of("tagged");
                    }
                })
                .network(network)
                .start());
        host();
        create("all", "near,pva://tagged");
        assertThat(client.get("pva://all").structure().getArray("userTag").toList())
                .containsExactly(0, 42);
    }

    @Test
    void aLongPutIsNotOvertakenByTheNext() throws IOException {
        List<String> names = IntStream.range(0, 2100).mapToObj(i -> "many:" + i).toList();
        String database = names.stream().map("record(ao, %s)"::formatted).collect(Collectors.joining("\n"));
        running.add(Ioc.builder().network(network).loadText(database).start());
        host("write", "many:*");
        create("all", String.join(",", names));
        double[] first = IntStream.range(0, names.size()).mapToDouble(i -> i).toArray();
        double[] second = Arrays.stream(first).map(value -> value + 0.5).toArray();

        try (var all = client.pv("pva://all")) {
            CompletableFuture.allOf(all.putAsync(first, Options.DEFAULT), all.putAsync(second, Options.DEFAULT))
                    .join();
        }

        assertThat(client.get("pva://all").asDoubles()).containsExactly(second);
    }

    @Test
    void aLocalMemberThatRefusesToOpenFailsNoOther() throws IOException {
        running.add(Ioc.builder()
                .network(network)
                .loadText(NEAR)
                .service(new Refusing(), Map.of())
                .service("gather", Map.of())
                .start());
        create("all", "refusing,nearer");

        Structure value = client.get("pva://all").structure();

        assertThat(value.getArray("value").getDouble(1)).isEqualTo(4);
        assertThat(value.getArray("message").toStrings()).containsExactly("the read failed", "");
    }

    @Test
    void aVersionInQuotesIsRefusedForWhatItIs() throws IOException {
        Path file = Files.writeString(folder.resolve("gathers.json"), "{version: \"1\", gathers: []}");

        assertThatThrownBy(() -> host("file", file.toString())).hasMessageContaining("a number without quotes");
        assertThatThrownBy(() -> SnapshotReader.read("{version: \"1\", members: []}"))
                .hasMessageContaining("a number without quotes");
    }

    @Test
    void channelAccessFindsTheServerThatCanServeItAndNotAStructureOfTheSameName() throws IOException {
        Ioc host = host();
        host.add(PvRecord.builder("point", structure("{x: 1}")).build());
        create("mixed", "near,word", "type=any");
        create("plain", "near");

        assertThat(List.of("point", "mixed", "gather", "cfService:query"))
                .allMatch(host.channels()::has)
                .noneMatch(name -> host.channels().has(name, Protocol.CA));
        assertThat(List.of("plain", "near")).allMatch(name -> host.channels().has(name, Protocol.CA));
        running.add(Ioc.builder()
                .network(network)
                .loadText("record(ao, point) { field(VAL, 5) }")
                .start());
        assertThat(client.get("ca://point").asDouble()).isEqualTo(5);
    }

    @Test
    void aMemberWhoseAlarmAndTimeAreNotTheStandardOnesFailsNoOther() throws IOException {
        Structure odd = structure(
                "{value: 7, alarm: {severity: \"high\", message: [1]}, timeStamp: {secondsPastEpoch: \"noon\"}}");
        far().add(PvRecord.builder("far:odd", odd).build());
        host().add(PvRecord.builder("odd", odd).build());
        create("all", "near,odd,pva://far:odd");

        assertThat(client.get("pva://all").asDoubles()).containsExactly(1, 7, 7);
    }

    @Test
    void aGatherCanBeReadForItsLimitsBeforeAnyGetAndThenShowsNoValues() throws IOException {
        Ioc host = host();
        create("all", "near,nearer");
        var caller = new Caller("", InetAddress.getLoopbackAddress(), Protocol.CA);
        var sample = new Sample();

        try (Channel channel = host.channels().open("all", caller, Channel.Listener.NONE)) {
            channel.read(sample);
        }

        assertThat(sample.getStructure().getArray("isConnected").toList()).containsExactly(false, false);
    }

    private static Structure structure(String json) {
        return (Structure) PvJson.read(json).value();
    }

    @Test
    void aGetIsFreshUnlessItAsksForSubscriptions() throws IOException {
        far();
        host();
        create("one", "ca://far:a");
        Options subscribed = Options.DEFAULT.withRequest("record[fresh=false]");
        assertThat(client.get("pva://one", subscribed).asDoubles()).containsExactly(2);
        client.put("far:a", 5, Options.DEFAULT.withCompletion());

        assertThat(client.get("pva://one").asDoubles()).containsExactly(5);
        assertThat(client.get("pva://one", subscribed).asDoubles())
                .as("within the deadband")
                .containsExactly(2);
    }

    @Test
    void aMissingMemberIsMarkedAndComesBackByItself() throws IOException {
        Ioc far = far();
        host("write", "*");
        create("pair", "near,far:a");
        List<Structure> updates = new CopyOnWriteArrayList<>();
        client.monitor("pva://pair", update -> updates.add(update.structure()));
        await().until(() -> !updates.isEmpty());

        far.close();
        asTimePasses()
                .untilAsserted(() -> assertThat(updates.get(updates.size() - 1)
                                .getArray("isConnected")
                                .toList())
                        .containsExactly(true, false));
        assertThat(client.get("pva://pair").asDoubles()).containsExactly(1, Double.NaN);
        assertThat(client.get("ca://pair").severity()).isEqualTo(Severity.INVALID);
        assertThatThrownBy(() -> client.put("pva://pair", new double[] {6, 6}))
                .hasMessageContaining("1 of 2 members failed: far:a (disconnected)");

        far();
        asTimePasses()
                .untilAsserted(() -> assertThat(updates.get(updates.size() - 1)
                                .getArray("value")
                                .toDoubles())
                        .containsExactly(6, 2));
    }

    @Test
    void aMonitorCoalescesToItsRateAndEndsOnTheLatest() throws IOException {
        host();
        create("one", "near", "rate=0.5");
        List<Double> seen = new CopyOnWriteArrayList<>();
        client.monitor("pva://one", update -> seen.add(update.asDouble()));
        await().until(() -> !seen.isEmpty());
        for (int i = 2; i <= 50; i++) {
            client.put("near", i);
        }
        assertThat(seen).containsExactly(1.0);
        asTimePasses().untilAsserted(() -> assertThat(seen).containsExactly(1.0, 50.0));
    }

    @Test
    void mixedMembersKeepTheirTypes() throws IOException {
        far();
        host("write", "far:*");
        create("mixed", "word,far:trace", "type=any");
        create("numbers", "word");
        client.put("pva://mixed", List.of(Any.of("set"), Any.of(new int[] {4, 5})));

        assertThat(client.get("pva://mixed").asArray().toList())
                .containsExactly(Any.of("set"), Any.of(Array.of(ScalarType.SHORT, List.of(4, 5))));
        assertThat(client.get("pva://numbers").alarm().message()).contains("not a number");
    }

    @Test
    void aPutThatIsNotAllowedInWholeWritesNothing() throws IOException {
        far();
        Ioc host = host("write", "far:b");
        host.add(PvRecord.builder("fixed", NormativeTypes.scalar(ScalarType.INT).defaultValue())
                .readOnly()
                .build());
        create("remote", "near,far:a");
        create("local", "near,fixed");

        assertThatThrownBy(() -> client.put("pva://remote", new double[] {5, 5}))
                .hasMessageContainingAll("--gather-write", "far:a");
        assertThatThrownBy(() -> client.put("pva://local", new double[] {5, 5}))
                .hasMessageContainingAll("no write access", "fixed");
        assertThatThrownBy(() -> client.put("pva://local", new double[] {5}))
                .hasMessageContaining("has 2 members, but the put has 1");
        assertThat(client.get("near").asDouble()).isEqualTo(1);
        assertThat(client.get("far:a").asDouble()).isEqualTo(2);
    }

    @Test
    void aPutNamesTheMembersThatFailedAndNeverWritesAMissingValue() throws IOException {
        host();
        create("three", "locked,near,nearer");
        assertThatThrownBy(() -> client.put("pva://three", new double[] {5, Double.NaN, 5}))
                .hasMessageContainingAll("2 of 3", "locked (", "near (left as it was");
        assertThat(client.get("pva://three").asDoubles()).containsExactly(0, 1, 5);
    }

    @Test
    void aRestoreNamesTheMembersWhoseDriverFailed() throws IOException {
        DeviceSupport unplugged = link -> new Device() {
            @Override
            public void write(Sample value) throws IOException {
                throw new IOException("unplugged");
            }
        };
        running.add(Ioc.builder()
                .network(network)
                .device("Unplugged", unplugged)
                .loadText("record(ao, far:a) { field(DTYP, Unplugged) } record(ao, far:b) { field(DTYP, Unplugged) }")
                .start());
        running.add(Ioc.builder()
                .network(network)
                .device("Unplugged", unplugged)
                .loadText("record(ao, own) { field(DTYP, Unplugged) } record(ao, good) {}")
                .service("gather", Map.of("write", List.of("far:*")))
                .start());
        create("all", "own,ca://far:a,pva://far:b,good");

        assertThatThrownBy(() -> client.put("pva://all", new double[] {1, 2, 3, 4}, Options.DEFAULT.withCompletion()))
                .hasMessageContainingAll("3 of 4", "own (", "far:a (", "far:b (", "unplugged");
        assertThat(client.get("good").asDouble()).isEqualTo(4);
    }

    @Test
    void aBadRequestLeavesNothingBehind() throws IOException {
        host("prefix", "");
        call("op=create", "name=outer", "pvs=inner", "timeout=0.001");
        call("op=create", "name=outer", "pvs=inner", "timeout=0.001");

        assertThatThrownBy(() -> create("outer", "near")).hasMessageContaining("other members");
        assertThatThrownBy(() -> create("near", "word")).hasMessageContaining("has a PV named near");
        assertThatThrownBy(() -> create("inner", "pva://outer")).hasMessageContaining("itself: inner > outer > inner");
        assertThatThrownBy(() -> create("self", "near,self")).hasMessageContaining("itself");
        assertThatThrownBy(() -> create("empty", ",")).hasMessageContaining("at least one member");
        assertThatThrownBy(() -> create("huge", String.join(",", Collections.nCopies(250_001, "x"))))
                .hasMessageContaining("250001 of at most 250,000");
        assertThatThrownBy(() -> create("typo", "near", "rat=1")).hasMessageContaining("\"rat\" is not one of");
        assertThat(gathers()).containsExactly("outer");
    }

    /** No traffic goes to this address: it only says where a caller is. */
    private static Channel fromAnotherHost(Ioc host, String name) throws IOException {
        var caller = new Caller("eve", InetAddress.getByName("203.0.113.9"), Protocol.PVA);
        return host.channels().open(name, caller, Channel.Listener.NONE);
    }

    private static Structure callFromAnotherHost(Ioc host, Map<String, String> arguments) throws IOException {
        try (Channel service = fromAnotherHost(host, "gather")) {
            return service.call(Structure.of(arguments)).toCompletableFuture().join();
        }
    }

    @Test
    void anotherHostReadsOnlyWhatIsCoveredOrDeclaredWhoeverMadeTheGather() throws IOException {
        far();
        Path file = Files.writeString(
                folder.resolve("declared.json"),
                "{version: 1, gathers: [{name: 'declared', pvs: ['far:a'], timeout: 10}]}");
        Ioc host = host("read", "far:b", "file", file.toString());
        create("all", "near,far:a,far:b");
        create("inner", "far:a");
        create("outer", "inner,declared");
        assertThat(client.get("pva://outer").asDoubles()).containsExactly(2, 2);

        Structure all = callFromAnotherHost(host, Map.of("op", "get", "name", "all"));
        assertThat(all.getArray("value.value").toDoubles()).containsExactly(1, Double.NaN, 3);
        assertThat(all.getString("alarm.message")).contains("far:a", "--gather-read");
        try (Channel outer = fromAnotherHost(host, "outer")) {
            var seen = new CompletableFuture<Structure>();
            outer.monitor(Events.ALL, Request.DEFAULT, update -> seen.complete(update.getStructure()));
            assertThat(seen.join().getArray("value").toDoubles()).containsExactly(Double.NaN, 2);
        }
        assertThatThrownBy(() -> callFromAnotherHost(host, Map.of("op", "get", "pvs", "near,ca://far:a")))
                .hasMessageContainingAll("--gather-read", "IOC: ca://far:a");
        assertThatThrownBy(() -> callFromAnotherHost(host, Map.of("op", "create", "name", "mine", "pvs", "far:a")))
                .hasMessageContaining("--gather-read");
    }

    @Test
    void anotherHostDoesNotReachAnotherIocsFinder() throws IOException {
        Ioc host = Ioc.builder().network(network).service("gather", Map.of()).start();
        running.add(host);

        assertThatThrownBy(() -> callFromAnotherHost(host, Map.of("op", "get", "query", "*")))
                .hasMessageContainingAll("--gather-read", "cfService:query");
    }

    @Test
    void aGatherDoesNotTakeTheNameOfAnotherServersPvAndAKeptOneStaysInTheStore() throws IOException {
        Path store = Files.writeString(
                folder.resolve("kept.json"), "{version: 1, gathers: [{name: 'far:b', pvs: ['near']}]}");
        far();
        client.get("far:a");
        Ioc host = host("store", store.toString());

        assertThatThrownBy(() -> create("far:a", "near")).hasMessageContaining("answers for far:a");
        assertThat(host.channels().has("far:b")).isFalse();
        create("mine", "near", "keep=true");
        assertThat(store).content().contains("far:b", "mine");
        call("op=delete", "name=far:b");
        assertThat(store).content().doesNotContain("far:b");
    }

    @Test
    void anInvalidReadingThatIsPutBackWholeIsNotWritten() throws IOException {
        host();
        create("pair", "near,nearer");

        assertThatThrownBy(() -> client.put("pva://pair", Map.of("value", List.of(7, 8), "severity", List.of(3, 2))))
                .hasMessageContaining("1 of 2 members failed: near (left as it was, since its value is INVALID");
        assertThat(client.get("pva://pair").asDoubles()).containsExactly(1, 8);
    }

    @Test
    void aPrefixConfinesClientsGathers() throws IOException {
        host("prefix", "g:");
        assertThatThrownBy(() -> create("far:a", "near")).hasMessageContaining("start with g:");
        create("g:mine", "near");
        assertThat(gathers()).containsExactly("g:mine");
    }

    @Test
    void aQueryOfTheFinderGivesTheMembersInItsOrder() throws IOException {
        host();
        call("op=create", "name=magnets", "query=kind=magnet", "sort=s");
        assertThat(client.get("pva://magnets")
                        .structure()
                        .getArray("channelName")
                        .toStrings())
                .containsExactly("nearer", "near");
        assertThat(call("op=get", "pvs=near nearer").getArray("value.value").toDoubles())
                .containsExactly(1, 4);
        assertThat(gathers()).containsExactly("magnets");
    }

    @Test
    void onlyUnusedTemporaryGathersExpireAndOnlyKeptAndDeclaredOnesOutliveARestart() throws IOException {
        Path declared = Files.writeString(
                folder.resolve("declared.json"), "{version: 1, gathers: [{name: 'declared', pvs: ['near']}]}");
        String[] options = {
            "file", declared.toString(), "store", folder.resolve("kept.json").toString(), "expiry", "20"
        };
        Ioc first = host(options);
        create("idle", "near");
        create("used", "near");
        client.pv("used").connect();
        create("kept", "nearer,near", "keep=true");
        create("gone", "near", "keep=true");
        call("op=delete", "name=gone");
        assertThatThrownBy(() -> call("op=delete", "name=declared")).hasMessageContaining("cannot be deleted");
        asTimePasses().untilAsserted(() -> assertThat(gathers()).containsExactly("declared", "kept", "used"));

        first.close();
        host(options);
        await().ignoreExceptions().untilAsserted(() -> assertThat(gathers()).containsExactly("declared", "kept"));
        assertThat(client.get("pva://kept").asDoubles()).containsExactly(4, 1);
    }

    @Test
    void aStoreFromANewerKickerIsRefusedUntouched() throws IOException {
        Path store = Files.writeString(folder.resolve("kept.json"), "{\"version\": 2}");
        assertThatThrownBy(() -> host("store", store.toString())).hasMessageContainingAll("kept.json", "not 2");
        assertThat(store).hasContent("{\"version\": 2}");
    }
}

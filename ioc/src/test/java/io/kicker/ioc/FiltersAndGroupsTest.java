package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.channel.shared.Sources;
import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.internal.loading.dbfile.DbLoader;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.serving.filter.served.FilteredSource;
import io.kicker.ioc.internal.serving.group.Groups;
import io.kicker.ioc.time.ManualClock;
import io.kicker.limit.Settings;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the scenarios with Base's answers cannot show. */
class FiltersAndGroupsTest {
    private static final Caller CALLER = new Caller("tester", InetAddress.getLoopbackAddress(), Protocol.PVA);
    private static final String PAIR = """
            record(longout, a) { info(Q:group, {g: {
                a: {+type: "plain", +channel: "VAL", +putorder: 0, +trigger: "*"},
                name: {+type: "plain", +channel: "NAME", +putorder: 2}}}) }
            record(longout, b) { info(Q:group, {g: {
                b: {+channel: "VAL", +putorder: 1},
                "b.note": {+type: "plain", +channel: "DESC", +putorder: 1}}}) }
            """;

    private final List<Fault> warnings = new ArrayList<>();
    private final ManualClock clock = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));
    private final Database database = new Database(clock, Settings::ofProcess);
    private final Source fields = new Sources(
            database,
            new FilteredSource(
                    database, database.engine(), database.baseDevices().states()));
    private final Groups groups = new Groups(fields, Settings::ofProcess, Faults.stoppingAtFirst(warnings::add));

    @AfterEach
    void close() {
        database.close();
    }

    private void start(String text) {
        new DbLoader(database.handler(), new Environment(Map.of()), Faults.stoppingAtFirst(warning -> {}))
                .loadText("test.db", text, Macros.NONE);
        database.initialise();
        groups.resolve(database, name -> false);
        database.start();
    }

    private Channel open(String name) {
        return Objects.requireNonNull(new Sources(fields, groups).open(name, CALLER, Channel.Listener.NONE));
    }

    private static Structure read(Channel group) {
        var sample = new Sample();
        group.read(sample);
        return sample.getStructure();
    }

    private static void put(Channel group, Map<String, ?> values) {
        Structure value = read(group).type().defaultValue().with(values);
        ChangeSet changes = ChangeSet.of(value.type(), values.keySet().toArray(String[]::new));
        group.put(new Sample().setStructure(value, changes), Request.DEFAULT);
    }

    private List<Long> watch(String name) {
        List<Long> seen = new ArrayList<>();
        open(name).monitor(Events.VALUE, Request.DEFAULT, update -> seen.add(update.getLong()));
        return seen;
    }

    @Test
    void syncPassesTheUpdatesAroundEachEdgeOfItsState() {
        start("record(longout, n) record(bo, gate) { field(DTYP, \"Db State\") field(OUT, \"@beam\") }");
        List<List<Long>> seen = List.of("before", "first", "last", "after").stream()
                .map(mode -> watch("n.{sync:{" + mode + ":'beam'}}"))
                .toList();
        for (int n = 1; n <= 7; n++) {
            open("gate").put(new Sample().setValue(n >= 3 && n <= 5 ? 1 : 0), Request.DEFAULT);
            open("n").put(new Sample().setValue(n), Request.DEFAULT);
        }
        assertThat(seen).containsExactly(List.of(2L), List.of(3L), List.of(5L), List.of(6L));
    }

    @Test
    void aGroupIsNeverSeenHalfwayThroughAPut() {
        start(PAIR);
        List<Structure> updates = new ArrayList<>();
        open("g").monitor(Events.VALUE, Request.DEFAULT, update -> updates.add(update.getStructure()));
        IntStream.rangeClosed(1, 500).parallel().forEach(n -> {
            try (Channel group = open("g")) {
                put(group, Map.of("a", n, "b.value", n));
                Structure now = read(group);
                assertThat(now.getInt("a")).isEqualTo(now.getInt("b.value"));
            }
        });
        assertThat(updates).hasSize(501).allMatch(update -> update.getInt("a") == update.getInt("b.value"));
    }

    @Test
    void aMemberThatTheCallerMayNotWriteRefusesTheWholePut() {
        start(PAIR);
        assertThatThrownBy(() -> put(open("g"), Map.of("a", 5, "name", "other")))
                .isInstanceOf(ChannelException.class)
                .hasMessage("no write access to a.NAME");
        assertThat(read(open("g")).getInt("a")).isZero();
    }

    @Test
    void aBlockingPutStoresAtOnceAndWaitsForAllItsProcessing() {
        start("""
                record(calcout, slow) { field(CALC, "A+B") field(ODLY, 1) field(OUT, "end PP") info(Q:group, {g: {
                    a: {+type: "plain", +channel: "A", +putorder: 0},
                    b: {+type: "plain", +channel: "B", +putorder: 1}}}) }
                record(longout, end) { info(Q:group, {g: {end: {+type: "plain", +channel: "VAL"}}}) }
                """);
        Channel group = open("g");
        Structure value = read(group).with(Map.of("a", 1, "b", 2));
        var done = group.put(new Sample().setStructure(value, ChangeSet.of(value.type(), "a", "b")), Request.BLOCKING)
                .toCompletableFuture();
        assertThat(read(group).getInt("b")).isEqualTo(2);
        clock.advance(Duration.ofSeconds(1));
        assertThat(done).isNotDone();
        clock.advance(Duration.ofSeconds(1));
        assertThat(done).isCompleted();
        assertThat(read(group).getInt("end")).isEqualTo(3);
    }

    @Test
    void aBlockingPutProcessesARecordThatIsNotPassiveIfItAsksTo() {
        start("""
                record(longout, n) { field(SCAN, Event) field(OUT, "end PP") }
                record(longout, end) {}
                """);
        List<Long> seen = watch("end");
        open("n").put(new Sample().setValue(6), Request.BLOCKING);
        open("n").put(new Sample().setValue(7), Request.BLOCKING.withOption("process", "true"));
        assertThat(seen).containsExactly(0L, 7L);
    }

    @Test
    void aPutBesideAValueLeavesThatValueAlone() {
        start(PAIR);
        put(open("g"), Map.of("b.value", 4));
        put(open("g"), Map.of("b.note", "checked"));
        assertThat(read(open("g")).getInt("b.value")).isEqualTo(4);
        assertThat(read(open("g")).getString("b.note")).isEqualTo("checked");
    }

    @Test
    void faultsNameTheirRecordAndCauseAndSpareOtherGroups() {
        start("""
                record(ai, r1) { info(Q:group, {g1: {x: {+channel: "VOL"}}}) }
                record(ai, r2) { info(Q:group, {g2: {x: {+type: "plane", +channel: "VAL"}}}) }
                record(ai, r3) { info(Q:group, {g3: {x: {+channel: "VAL{dec:{}}"}}}) }
                record(ai, r4) { info(Q:group, {g4: {x: {+type: "plain", +channel: "VAL"}, "x.y": {+channel: "VAL"}}}) }
                record(ai, r5) { info(Q:group, {r1: {x: {+channel: "VAL"}}}) }
                record(ai, r6) { info(Q:group, {sound: {x: {+channel: "VAL", +trigger: "x, z"}}}) }
                record(ai, r7) { info(Q:group, "nonsense") }
                """);
        assertThat(groups.names()).containsExactly("sound");
        assertThat(warnings.stream().map(fault -> fault.location().line() + " " + fault.cause()))
                .hasSize(7)
                .contains(
                        "1 Q:group of r1: group g1 is not served: \"x\": there is no field r1.VOL",
                        "3 Q:group of r3: group g3 is not served: \"x\": filter dec: n must be at least 1",
                        "5 Q:group of r5: group r1 is not served: another PV has that name",
                        "6 Q:group of r6: group sound ignores the +trigger \"z\", which is none of its fields")
                .anyMatch(line -> line.startsWith("2 ") && line.contains("\"plane\" is none of"))
                .anyMatch(line -> line.startsWith("4 ") && line.contains("a different kind of field"))
                .anyMatch(line -> line.contains("r7: it is ignored: bad JSON"));
    }

    @Test
    void aFileOfGroupsNamesWholePvsAndTakesMacros(@TempDir Path folder) throws IOException {
        String json =
                "\uFEFF{\r\n/* a remark */ \"$(G)\": {\"x\": {\"+channel\": \"r.DESC\", \"+type\": \"plain\"}}\r\n}";
        groups.load(Files.writeString(folder.resolve("groups.json"), json), Macros.parse("G=made"));
        start("record(ai, r) { field(DESC, here) }");
        assertThat(read(open("made")).getString("x")).isEqualTo("here");
    }
}

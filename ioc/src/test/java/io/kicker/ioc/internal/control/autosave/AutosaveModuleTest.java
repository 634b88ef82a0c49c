package io.kicker.ioc.internal.control.autosave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The status PVs, {@code autosaveBuild} and {@code configMenu}. */
class AutosaveModuleTest {
    private static final String SCRIPT = """
            set_savefile_path saved
            set_pass1_restoreFile a.sav
            save_restoreSet_status_prefix T:
            doAfterIocInit("create_periodic_set('a.req', 1)")
            iocInit
            """;

    private final ManualClock clock = new ManualClock(Instant.parse("2030-01-02T03:04:05Z"));

    @TempDir
    Path folder;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(Objects.requireNonNull(folder.resolve(name).getParent()));
        Files.writeString(folder.resolve(name), text);
    }

    private Ioc start(String script) throws IOException {
        var records = new StringBuilder("record(ao, a)");
        for (String name : "status rebootStatus heartbeat disable disableMaxSecs 0_Status 0_State".split(" ", -1)) {
            records.append(" record(longout, T:SR_").append(name).append(")");
        }
        for (String name : "statusStr rebootStatusStr recentlyStr 0_Name 0_Time 1_Name".split(" ", -1)) {
            records.append(" record(stringout, T:SR_").append(name).append(")");
        }
        write("st.cmd", script);
        return Ioc.builder()
                .network(Network.isolated())
                .clock(clock)
                .directory(folder)
                .loadText(records.toString())
                .script(Path.of("st.cmd"))
                .start();
    }

    private static String get(Ioc ioc, String name) {
        var value = new Sample();
        try (Channel channel =
                ioc.channels().open("T:SR_" + name, Caller.ofIoc(Protocol.LOCAL), Channel.Listener.NONE)) {
            Objects.requireNonNull(channel).read(value);
        }
        return value.value().toString();
    }

    private void tickUntil(Ioc ioc, String name, String expected) {
        await().untilAsserted(() -> {
            clock.advance(Duration.ofSeconds(1));
            assertThat(get(ioc, name)).isEqualTo(expected);
        });
    }

    @Test
    void theStatusPvsFollowAFailureAndItsEnd() throws Exception {
        write("a.req", "a\n");
        write("saved", "a file in the directory's way");
        try (Ioc ioc = start(SCRIPT.replace("set_pass1_restoreFile a.sav", ""))) {
            tickUntil(ioc, "statusStr", "Can't write .sav file");
            assertThat(Stream.of("status", "0_Status", "0_State", "0_Name", "0_Time", "1_Name")
                            .map(name -> get(ioc, name)))
                    .containsExactly("1", "1", "1", "a", "Not yet saved", "Not In Use");
            Files.delete(folder.resolve("saved"));
            tickUntil(ioc, "status", "4");
            assertThat(get(ioc, "recentlyStr")).isEqualTo("Wrote 'a.sav'");
            assertThat(get(ioc, "0_Time")).matches("\\w{3} Jan 0\\d \\d\\d:\\d\\d:\\d\\d");
            tickUntil(ioc, "heartbeat", "0");
            tickUntil(ioc, "heartbeat", "1");
        }
    }

    @Test
    void theStatusPvsTellWhatWasNotRestoredOrSaved() throws Exception {
        write("a.req", "a\nlacking\n");
        try (Ioc ioc = start(SCRIPT)) {
            tickUntil(ioc, "statusStr", "1 value not saved");
            assertThat(get(ioc, "rebootStatusStr")).isEqualTo("Can't restore a.sav");
        }
        try (Ioc ioc = start(SCRIPT)) {
            tickUntil(ioc, "rebootStatus", "4");
        }
        write("saved/a.sav", "# autosave R5.3\na 1\n");
        try (Ioc ioc = start(SCRIPT)) {
            tickUntil(ioc, "rebootStatusStr", "Used a backup of a.sav");
        }
    }

    @Test
    void savingIsDisabledOnlyForTheTimeThatWasGiven() throws Exception {
        write("a.req", "a\n");
        try (Ioc ioc = start(SCRIPT + "dbpf T:SR_disableMaxSecs 5\ndbpf T:SR_disable 1\ndbpf a 7")) {
            clock.advance(Duration.ofSeconds(4));
            assertThat(get(ioc, "statusStr")).isEqualTo("Disabled by SR_disable");
            assertThat(folder.resolve("saved/a.sav")).doesNotExist();
            tickUntil(ioc, "recentlyStr", "Wrote 'a.sav'");
            assertThat(get(ioc, "disable")).isEqualTo("0");
        }
    }

    private Ioc startMenu(String commands) throws IOException {
        write("mMenu.req", "$(V)\nmMenu:currDesc\n");
        write("menu.db", """
                record(stringout, mMenu:currDesc) { field(VAL, "Low energy") }
                record(longout, T:SR_failed) { field(VAL, -1) }
                record(aSub, T:SR_do) {
                    field(SNAM, configMenu_do) field(OUTC, "T:SR_failed")
                    field(FTA, STRING) field(FTF, STRING) field(FTG, STRING)
                }
                record(aSub, T:SR_list) {
                    field(SNAM, configMenuList_do)
                    field(FTA, STRING) field(FTVA, STRING) field(FTVB, STRING) field(FTVK, STRING) field(FTVL, STRING)
                    field(OUTA, "T:SR_0_Name") field(OUTB, "T:SR_1_Name") field(OUTK, "T:SR_statusStr") field(OUTL, "T:SR_0_Time")
                }
                alias(a, T:SR_a)
                """);
        return start("""
                set_savefile_path saved
                dbLoadRecords menu.db
                iocInit
                create_manual_set mMenu.req V=a
                dbpf T:SR_do.F mMenu.req
                dbpf T:SR_do.G m
                dbpf T:SR_list.A m
                """ + commands);
    }

    private void runMenu(String commands, String failed, String value) throws IOException {
        try (Ioc ioc = startMenu(commands + "\ndbpf T:SR_do.PROC 1")) {
            await().untilAsserted(() -> assertThat(get(ioc, "failed")).isEqualTo(failed));
            assertThat(get(ioc, "a")).isEqualTo(value);
        }
    }

    @Test
    void aConfigurationIsSavedListedAndLoaded() throws Exception {
        write("saved/m_low_1.cfg", "a 1\n");
        write("saved/m_typed.cfg", "$(V) 3\nlacking 4\n");
        runMenu("dbpf a 7\ndbpf T:SR_do.E 1\ndbpf T:SR_do.A low/1", "0", "7.0");
        runMenu("dbpf T:SR_do.A low_1", "0", "7.0");
        runMenu("dbpf T:SR_do.A typed", "1", "3.0");
        try (Ioc ioc = startMenu("dbpf T:SR_list.PROC 1");
                Stream<Path> files = Files.list(folder.resolve("saved"))) {
            await().untilAsserted(() -> assertThat(
                            Stream.of("0_Name", "statusStr", "1_Name", "0_Time").map(name -> get(ioc, name)))
                    .containsExactly("low_1", "Low energy", "typed", "no description"));
            assertThat(files.filter(file -> file.toString().contains(".cfg_")))
                    .singleElement()
                    .satisfies(copy -> assertThat(copy).hasContent("a 1"));
        }
    }

    @Test
    void aMenuCannotLeaveTheDirectory() throws Exception {
        runMenu("dbpf T:SR_do.G ../m\ndbpf T:SR_do.E 1\ndbpf T:SR_do.A x", "1", "0.0");
        assertThat(folder.resolve("m_x.cfg")).doesNotExist();
    }

    @Test
    void autosaveBuildIncludesTheRequestOfEachDatabaseAndRow() throws Exception {
        write("built.req", "left from the last run\n");
        write("q.template", "record(ao, $(P)) { field(VAL, 3) }");
        write("q_settings.req", "$(P).VAL\n");
        write("q.substitutions", "file q.template { {P=q2} {P=q3} }");
        write("plain.db", "record(ao, plain)");
        start("""
                autosaveBuild built.req _settings.req 1
                dbLoadRecords q.template 'N=1,P=q$(N),DESC="a P=b"'
                dbLoadRecords plain.db
                dbLoadTemplate q.substitutions
                autosaveBuild built.req * 0
                dbLoadRecords q.template P=q4
                iocInit
                create_monitor_set built.req 5
                """).close();
        assertThat(Files.readAllLines(folder.resolve("built.req")))
                .containsExactly(
                        "file q_settings.req N=1,P=q1", "file q_settings.req P=q2", "file q_settings.req P=q3");
        assertThat(folder.resolve("built.sav")).content().contains("q1.VAL 3\nq2.VAL 3\nq3.VAL 3\n<END>");
    }
}

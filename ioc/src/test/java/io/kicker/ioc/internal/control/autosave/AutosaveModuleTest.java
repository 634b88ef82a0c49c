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

/** The status PVs and {@code autosaveBuild}. */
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

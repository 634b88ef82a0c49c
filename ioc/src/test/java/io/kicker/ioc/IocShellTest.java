package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IocShellTest {
    private static final String DATABASE = """
            record(ai, a) { field(DESC, "say \\"hi\\"") field(VAL, 1.5) field(INP, b) alias(other) info(k, v) }
            record(longout, b) { field(VAL, 255) field(SCAN, "10 second") }
            record(bo, on) { field(ZNAM, Off) field(ONAM, On) }
            record(waveform, wave) { field(NELM, 4) field(FTVL, DOUBLE) }
            record(waveform, text) { field(NELM, 30) field(FTVL, CHAR) }
            record(calc, events) { field(SCAN, Event) field(EVNT, go) field(CALC, "VAL+1") }
            """;

    @TempDir
    Path directory;

    private final StringWriter printed = new StringWriter();
    private final ManualClock clock = new ManualClock(Instant.EPOCH);
    private final IocBuilder builder = Ioc.builder()
            .network(Network.isolated())
            .clock(clock)
            .environment(Map.of())
            .console(new PrintWriter(printed), new PrintWriter(printed));

    private String type(Ioc ioc, String line) {
        printed.getBuffer().setLength(0);
        ioc.shell().execute(line);
        return printed.toString().strip().replaceAll(" +", " ").replace(System.lineSeparator(), "/");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }

    /** Apart from their spacing, the answers are softIoc's. */
    @Test
    void readsWritesAndListsAsBaseDoes() throws IOException {
        try (Ioc ioc = builder.loadText(DATABASE).start()) {
            assertThat(type(ioc, "dbgf a")).isEqualTo("DBF_DOUBLE: 1.5");
            assertThat(type(ioc, "dbgf a.DESC")).isEqualTo("DBF_STRING: \"say \\\"hi\\\"\"");
            assertThat(type(ioc, "dbgf a.INP")).isEqualTo("DBF_STRING: \"b NPP NMS\"");
            assertThat(type(ioc, "dbgf b")).isEqualTo("DBF_LONG: 255 = 0xff");
            assertThat(type(ioc, "dbgf wave")).isEqualTo("DBF_DOUBLE[0]: (empty)");
            assertThat(type(ioc, "dbgf none")).isEqualTo("PV 'none' not found");
            assertThat(type(ioc, "dbpf on On")).isEqualTo("DBF_STRING: \"On\"");
            assertThat(type(ioc, "dbpf text hello")).isEqualTo("DBF_CHAR[6]: \"hello\"");
            assertThat(type(ioc, "dbpf wave '[1, 2.5]'")).isEqualTo("DBF_DOUBLE[2]: 1 2.5");
            assertThat(type(ioc, "dbl ai 'VAL SCAN'")).isEqualTo("a, \"1.5\", \"Passive\"/other, \"1.5\", \"Passive\"");
            assertThat(type(ioc, "dbgrep o*")).isEqualTo("other/on");
            assertThat(type(ioc, "dbla")).isEqualTo("other -> a");
            assertThat(type(ioc, "dbli")).isEqualTo("a info(k, \"v\")");
            assertThat(type(ioc, "dbnr")).contains("1 1 ai", "2 0 waveform").endsWith("Total 6 records, 1 aliases");
        }
    }

    @Test
    void showsAndProcessesRecords() throws IOException {
        try (Ioc ioc = builder.loadText(DATABASE).start()) {
            assertThat(type(ioc, "dbpr a")).contains("VAL : 1.5").doesNotContain("HIHI");
            assertThat(type(ioc, "dbtr a")).contains("VAL : 255", "HIHI: 0");
            assertThat(type(ioc, "dbpf b many")).startsWith("b: ").contains("many");
            assertThat(type(ioc, "scanppl")).isEqualTo("Records with SCAN = '10 second':/ b");
            type(ioc, "postEvent go");
            clock.advance(Duration.ofMillis(1));
            assertThat(type(ioc, "dbgf events")).isEqualTo("DBF_DOUBLE: 1");
        }
    }

    @Test
    void aStructureIsWrittenAsJson() throws IOException {
        Path file =
                write("p.json", "{version: 1, records: [{name: 'p', type: {x: 'int', y: 'int'}, initial: {y: 2}}]}");
        try (Ioc ioc = builder.load(file).start()) {
            assertThat(type(ioc, "dbpf p {x:1}")).contains("int x 1", "int y 2");
            assertThat(type(ioc, "dbl")).isEqualTo("p");
        }
    }

    @Test
    void aScriptSetsUpAnIocAndGoesOnAfterItsStart() throws IOException {
        int port = Integer.parseInt(Network.isolated().variables().get("EPICS_CA_SERVER_PORT"));
        write(
                "site.dbd",
                "menu(menuScan) { choice(a, Passive) choice(b, Event) choice(c, \"I/O Intr\") choice(d, \"4 Hz\") }");
        write("t.db", "record(calc, \"$(P)\") { field(SCAN, \"4 Hz\") field(CALC, \"VAL+1\") }");
        write("t.substitutions", "file t.db { {P=second} }");
        Path script = write("st.cmd", """
                cd "$(TOP)"
                dbLoadDatabase site.dbd
                dbLoadDatabase missing.dbd
                epicsEnvSet(EPICS_CA_SERVER_PORT, $(PORT))
                dbLoadRecords("t.db", "P=first")
                dbLoadTemplate("t.substitutions")
                afterIocRunning "dbpf first.DESC early"
                iocInit
                dbpf missing 1
                dbpf second.DESC late
                """);
        builder.environment(Map.of("TOP", directory.toString())).script(script, "PORT=" + port);

        try (Ioc ioc = builder.start()) {
            assertThat(printed.toString())
                    .containsSubsequence("iocInit", "iocRun: All", "st.cmd:9: PV 'missing' not found");
            assertThat(ioc.network().variables()).containsEntry("EPICS_CA_SERVER_PORT", String.valueOf(port));
            assertThat(ioc.network().isLocal()).isTrue();
            assertThat(type(ioc, "dbl calc 'DESC SCAN'"))
                    .isEqualTo("first, \"early\", \"4 Hz\"/second, \"late\", \"4 Hz\"");

            type(ioc, "iocPause");
            String paused = type(ioc, "dbgf first");
            clock.advance(Duration.ofSeconds(1));
            assertThat(type(ioc, "dbgf first")).isEqualTo(paused);
            type(ioc, "iocRun");
            clock.advance(Duration.ofSeconds(1));
            assertThat(type(ioc, "dbgf first")).isNotEqualTo(paused);
        }
    }

    @Test
    void aFaultyDatabaseStopsAScript() throws IOException {
        Path database = write("bad.db", "record(ai, a) {\n  field(DSEC, x)\n}");
        Path script = write("st.cmd", "dbLoadRecords('" + database + "')\niocInit");

        assertThatExceptionOfType(LoadException.class)
                .isThrownBy(() -> builder.script(script).start())
                .withMessageStartingWith(database + ":2:3: ")
                .withMessageEndingWith("loaded from " + script + ":1");
    }

    @Test
    void aPreparedIocWaitsForIocInit() throws IOException {
        try (Ioc ioc = builder.prepare()) {
            type(ioc, "dbCreateRecord pdbbase ao made");
            assertThat(type(ioc, "dbgf made")).isEqualTo("dbgf works only after iocInit");
            assertThat(type(ioc, "iocInit")).isEqualTo("iocRun: All initialization complete");
            assertThat(type(ioc, "dbpf made 2")).isEqualTo("DBF_DOUBLE: 2");
            assertThat(type(ioc, "dbLoadRecords a.db")).isEqualTo("dbLoadRecords must come before iocInit");
        }
    }

    @Test
    void listsItsClients() throws IOException {
        try (Ioc ioc = builder.start()) {
            try (var client = new Socket(InetAddress.getLoopbackAddress(), ioc.caPort())) {
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> type(ioc, "casr 1").contains(":" + client.getLocalPort() + " user"));
                assertThat(type(ioc, "pvasr")).endsWith("No clients connected.");
            }
            await().atMost(Duration.ofMinutes(1)).until(() -> type(ioc, "casr").endsWith("No clients connected."));
        }
    }

    @Test
    void completesCommandsPvsFieldsAndFiles() throws IOException {
        write("magnet.db", "");
        try (Ioc ioc = builder.loadText(DATABASE).prepare()) {
            assertThat(ioc.shell().completions(List.of("dbp"))).containsExactly("dbpf", "dbpr");
            assertThat(ioc.shell().completions(List.of("dbgf", "o"))).containsExactly("on", "other");
            assertThat(ioc.shell().completions(List.of("dbpf", "a.HI"))).containsExactly("a.HIGH", "a.HIHI");
            assertThat(ioc.shell().completions(List.of("dbpf", "a", ""))).isEmpty();
            assertThat(ioc.shell().completions(List.of("<", directory + "/m")))
                    .containsExactly(directory + "/magnet.db");
        }
    }

    @Test
    void showsAndRemovesVariables() throws IOException {
        try (Ioc ioc =
                builder.environment(Map.of("TOP", "/opt", "EPICS_TZ", "UTC")).prepare()) {
            type(ioc, "epicsEnvSet TOWN Rome");
            assertThat(type(ioc, "epicsEnvShow TO*").split("/(?=T)"))
                    .containsExactlyInAnyOrder("TOP=/opt", "TOWN=Rome");
            assertThat(type(ioc, "epicsParamShow")).contains("EPICS_TZ=UTC").doesNotContain("TOP");
            type(ioc, "epicsEnvUnset TOWN");
            assertThat(type(ioc, "echo $(TOWN=none)")).isEqualTo("none");
            assertThat(type(ioc, "epicsEnvShow")).contains("TOP=").doesNotContain("TOWN");
        }
    }

    @Test
    void flagsAreSharedWithDbStateDevices() throws IOException {
        String database = "record(bi, gate) { field(DTYP, \"Db State\") field(INP, \"@open\") field(ONAM, Open) }";
        try (Ioc ioc = builder.loadText(database).start()) {
            type(ioc, "dbStateCreate spare");
            type(ioc, "dbStateSet open");
            assertThat(type(ioc, "dbtr gate")).contains("VAL : Open");
            assertThat(type(ioc, "dbStateShowAll")).isEqualTo("open: TRUE/spare: FALSE");
            type(ioc, "dbStateClear open");
            assertThat(type(ioc, "dbStateShow open")).isEqualTo("FALSE");
            assertThat(type(ioc, "dbStateSet shut")).contains("there is no state shut");
        }
    }

    @Test
    void countsAndListsLinksThatGoThroughChannels() throws IOException {
        String database = DATABASE + "record(calc, both) { field(INPA, \"b CA\") field(INPB, nowhere) field(INPC, a) }";
        try (Ioc ioc = builder.loadText(database).start()) {
            String total = "Total 2 CA links; 1 connected, 1 not connected.";
            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                clock.advance(Duration.ofMillis(1));
                assertThat(type(ioc, "dbcar")).isEqualTo(total);
            });
            assertThat(type(ioc, "dbcar both 2"))
                    .isEqualTo("both.INPA -> b/both.INPB -> nowhere (not connected)/" + total);
            assertThat(type(ioc, "dbcar a 2")).startsWith("Total 0 CA links");
        }
    }

    @Test
    void listsAClientsChannelsWithTheirUse() throws IOException {
        try (Ioc ioc = builder.loadText(DATABASE).start();
                var client = Client.builder(ioc.network())
                        .timeout(Duration.ofMinutes(1))
                        .user("ann")
                        .build();
                var b = client.pv("ca://b")) {
            b.put(1, Options.DEFAULT.withCompletion());
            b.put(2, Options.DEFAULT.withCompletion());
            assertThat(type(ioc, "casr 2"))
                    .containsPattern("ann.: 1 channels.*/ b: 0 subscriptions, \\d reads, 2 writes");
        }
    }
}

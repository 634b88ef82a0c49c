package io.kicker.ioc.internal.control.autosave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutosaveTest {
    private static final String A = "record(ao, a) { field(VAL, 1) field(MDEL, 100) info(autosaveFields, VAL) }";
    private static final String B = "record(ao, b) { field(VAL, 2) info(autosaveFields, VAL) }";
    private static final String SETTINGS = "info_settings.sav";

    @TempDir
    Path directory;

    private final StringWriter printed = new StringWriter();
    private final ManualClock clock = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));

    private IocBuilder builder(String database) {
        return Ioc.builder()
                .network(Network.isolated())
                .clock(clock)
                .console(new PrintWriter(printed), new PrintWriter(printed))
                .loadText(database);
    }

    private Ioc start(String database) throws IOException {
        return builder(database).autosave(directory).start();
    }

    private IocBuilder scripted(String database, String script) throws IOException {
        return builder(database).script(write("st.cmd", "cd " + directory + "\n" + script));
    }

    private static Channel open(Ioc ioc, String name) {
        return Objects.requireNonNull(ioc.channels().open(name, Caller.ofIoc(Protocol.LOCAL), Channel.Listener.NONE));
    }

    private static Object get(Ioc ioc, String name) {
        var sample = new Sample();
        open(ioc, name).read(sample);
        return sample.value();
    }

    private static void put(Ioc ioc, String name, Object value) {
        open(ioc, name)
                .put(new Sample().setValue(value), Request.DEFAULT)
                .toCompletableFuture()
                .join();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }

    private String text(String name) throws IOException {
        return Files.exists(directory.resolve(name)) ? Files.readString(directory.resolve(name)) : "";
    }

    private List<String> textsOf(String prefix) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .map(file -> contentOf(file.toFile()))
                    .toList();
        }
    }

    private String type(Ioc ioc, String line) {
        printed.getBuffer().setLength(0);
        ioc.shell().execute(line);
        return printed.toString().strip();
    }

    private void after(int seconds, Callable<Boolean> condition) {
        clock.advance(Duration.ofSeconds(seconds));
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(2))
                .until(condition);
    }

    private static String health(Ioc ioc) {
        return ioc.status().health().toString();
    }

    private void saveOnce(String database, String name, Object value) throws IOException {
        try (Ioc ioc = start(database)) {
            put(ioc, name, value);
        }
    }

    @Test
    void everyKindOfValueComesBackExactly() throws IOException {
        String database = """
                record(ao, real) { info(autosaveFields, "VAL HOPR LOPR HIGH DESC EGU SCAN") }
                record(ao, tiny) { info(autosaveFields_pass0, VAL) }
                record(int64out, wide) { info(autosaveFields, VAL) }
                record(mbbo, mode) { field(ZRST, 2) field(ONST, 0) field(TWST, 1) info(autosaveFields, VAL) }
                record(lso, path) { field(SIZV, 500) info(autosaveFields_pass0, "VAL$") }
                record(calcout, sum) { info(autosaveFields, "CALC$ INPA") }
                record(waveform, doubles) { field(FTVL, DOUBLE) field(NELM, 999) info(autosaveFields, VAL) }
                record(waveform, floats) { field(FTVL, FLOAT) field(NELM, 9) info(autosaveFields_pass0, VAL) }
                record(waveform, huge) { field(FTVL, UINT64) field(NELM, 9) info(autosaveFields, VAL) }
                record(waveform, words) { field(FTVL, STRING) field(NELM, 9) info(autosaveFields, VAL) }
                record(waveform, chars) { field(FTVL, UCHAR) field(NELM, 9) info(autosaveFields, "VAL$") }
                record(waveform, none) { field(FTVL, SHORT) field(NELM, 9) info(autosaveFields, VAL) }
                """;
        DoubleStream anyBits = new Random(1).longs(900).mapToDouble(Double::longBitsToDouble);
        var values = new HashMap<String, Object>();
        values.put("real", 0.1 + 0.2);
        values.put("real.HOPR", Double.POSITIVE_INFINITY);
        values.put("real.LOPR", -0.0);
        values.put("real.HIGH", Double.NaN);
        values.put("real.DESC", " \"a\"\n\\ <END> ");
        values.put("real.EGU", "°C");
        values.put("real.SCAN", 3);
        values.put("tiny", Double.MIN_VALUE);
        values.put("wide", Long.MAX_VALUE - 1);
        values.put("mode", 1);
        values.put("path", "/data".repeat(90));
        values.put("sum.CALC", "A+".repeat(30) + "1");
        values.put("sum.INPA", "real PP MS");
        values.put("doubles", Array.ofDoubles(anyBits.filter(Double::isFinite).toArray()));
        values.put("floats", Array.wrap(ScalarType.FLOAT, new float[] {0.1f, Float.MIN_VALUE, 16_777_215f}));
        values.put("huge", Array.wrap(ScalarType.ULONG, new long[] {-1}));
        values.put("words", Array.of(ScalarType.STRING, List.of("", "} \"é\"")));
        values.put("chars", Array.wrap(ScalarType.UBYTE, new byte[] {'h', (byte) 0xc3, (byte) 0xa9, 0}));
        values.put("none", Array.empty(ScalarType.SHORT));
        try (Ioc ioc = start(database)) {
            values.forEach((name, value) -> put(ioc, name, value));
        }
        try (Ioc ioc = start(database)) {
            values.forEach((name, value) -> assertThat(get(ioc, name)).as(name).isEqualTo(value));
        }
        assertThat(printed.toString()).doesNotContain("warning");
    }

    @Test
    void restoresBeforeTheFirstProcessing() throws IOException {
        String database = """
                record(ao, set) { field(PINI, YES) field(OUT, "seen PP") info(autosaveFields, VAL) }
                record(ai, seen) {}
                record(ao, early) { field(DOL, 1) info(autosaveFields_pass0, VAL) }
                record(ao, late) { field(DOL, 1) info(autosaveFields, VAL) }
                """;
        try (Ioc ioc = start(database)) {
            List.of("set", "early", "late").forEach(name -> put(ioc, name, 7.0));
        }
        try (Ioc ioc = start(database)) {
            assertThat(get(ioc, "seen")).isEqualTo(7.0);
            assertThat(get(ioc, "early")).as("initialisation overrules pass 0").isEqualTo(1.0);
            assertThat(get(ioc, "late")).isEqualTo(7.0);
        }
    }

    @Test
    void savesAChangeWithinADeadbandInTwoSecondsAndKeepsNumberedCopies() throws IOException {
        try (Ioc ioc = start(A)) {
            after(1, () -> text(SETTINGS + "B").contains("a.VAL 1\n"));
            put(ioc, "a", 1.5);
            after(1, () -> text(SETTINGS + "B").contains("a.VAL 1.5\n"));
            after(60, () -> text(SETTINGS + "0").contains("a.VAL 1.5\n"));
        }
    }

    @Test
    void theValueOfARecordThatIsMissingForAWhileIsKept() throws IOException {
        saveOnce(A + B, "b", 20.0);
        saveOnce(A, "a", 10.0);
        assertThat(printed.toString()).contains("not restored, since the IOC lacks them: b.VAL");
        try (Ioc ioc = start(A + B)) {
            assertThat(List.of(get(ioc, "a"), get(ioc, "b"))).containsExactly(10.0, 20.0);
        }
    }

    @Test
    void aFieldThatHasLostItsTagTakesTheValueOfTheDatabase() throws IOException {
        saveOnce(A + B, "b", 20.0);
        try (Ioc ioc = start(A + "record(ao, b) { field(VAL, 3) }")) {
            assertThat(get(ioc, "b")).isEqualTo(3.0);
        }
        assertThat(printed.toString()).contains("no longer asked for by info_settings.req: b.VAL");
        try (Ioc ioc = start(A + B)) {
            assertThat(get(ioc, "b")).as("with its tag again").isEqualTo(20.0);
        }
    }

    @Test
    void aDamagedFileGivesWayToItsBackupAndIsCopiedBeforeItIsReplaced() throws IOException {
        saveOnce(A, "a", 5.0);
        String cut = text(SETTINGS).replace("5\n<END>\n", "");
        write(SETTINGS, cut);
        try (Ioc ioc = start(A)) {
            assertThat(get(ioc, "a")).isEqualTo(5.0);
        }
        assertThat(printed.toString()).contains("not trusted: it does not end in <END>", "savB is used instead");
        assertThat(textsOf(SETTINGS + "_RBAD_")).containsExactly(cut);
        assertThat(text(SETTINGS)).endsWith("a.VAL 5\n<END>\n");
    }

    @Test
    void theNumberedCopiesAreTheLastResort() throws IOException {
        write(SETTINGS, "");
        write(SETTINGS + "B", "\0\0\0");
        write(SETTINGS + "2", "a.VAL 4\n<END>\n");
        try (Ioc ioc = start(A)) {
            assertThat(get(ioc, "a")).isEqualTo(4.0);
        }
        assertThat(textsOf(SETTINGS + "B_RBAD_")).containsExactly("\0\0\0");
    }

    @Test
    void aValueThatIsRefusedIsNamedAndStaysInTheFile() throws IOException {
        String typed = "a 1,5\nb 3\nc.CALC 1+\nc.PREC 70000\n";
        write(SETTINGS, typed);
        try (Ioc ioc = start(A + B + "record(calc, c) { field(CALC, 2) info(autosaveFields, \"CALC PREC\") }")) {
            assertThat(Stream.of("a", "b", "c.CALC", "c.PREC").map(name -> get(ioc, name)))
                    .containsExactly(1.0, 3.0, "2", 0);
        }
        assertThat(printed.toString())
                .containsOnlyOnce("a.VAL is not restored to \"1,5\": it is not a number")
                .contains("c.CALC is not restored", "c.PREC is not restored");
        assertThat(textsOf(SETTINGS + "_")).containsExactly(typed);
        assertThat(text(SETTINGS)).endsWith("a.VAL 1,5\nb.VAL 3\nc.CALC 1+\nc.PREC 70000\n<END>\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            waveform | field(FTVL, LONG) field(NELM, 2)    | @array@ { "1" "2" "3" } | only its beginning
            waveform | field(FTVL, LONG) field(NELM, 2)    | @array@ { "1.5" }       | not an integer
            waveform | field(FTVL, FLOAT) field(NELM, 2)   | @array@ { "16777217" }  | all its digits
            waveform | field(FTVL, FLOAT) field(NELM, 2)   | @array@ { "1e300" }     | all its digits
            lso      | field(SIZV, 16)                     | sixteen letters!        | only its beginning
            ao       | field(DRVH, 10) field(PINI, YES)    | 42                      | beyond DRVL or DRVH
            longout  | field(DRVH, 10)                     | -1                      | beyond DRVL or DRVH
            ao       | field(VAL, 1)                       | @array@ { "1" "2" }     | it is an array
            """)
    void aValueThatIsNotTakenWholeStaysUntilTheFieldIsWritten(String type, String fields, String value, String cause)
            throws IOException {
        String database = "record(%s, x) { %s info(autosaveFields, VAL) }".formatted(type, fields);
        write(SETTINGS, "x.VAL " + value + "\n");
        start(database).close();
        assertThat(printed.toString()).containsOnlyOnce(cause);
        assertThat(text(SETTINGS)).endsWith("x.VAL " + value + "\n<END>\n");

        saveOnce(database, "x", 1);
        assertThat(text(SETTINGS)).containsPattern("x.VAL (1|@array@ . .1. .)\n");
    }

    @Test
    void aWrongMacroCostsNoValueAndItsLeftoversCanBeDropped() throws IOException {
        write("auto.req", "$(P)\n");
        write("auto.sav", "a 5\ngone 6\nlost 7\n");
        String script = "set_pass1_restoreFile auto.sav\niocInit\ncreate_monitor_set auto.req 5 P=";
        scripted(A + B, script + "b").start().close();
        assertThat(printed.toString()).contains("no longer asked for by auto.req: a;");
        try (Ioc ioc = scripted(A + B, script + "a").start()) {
            assertThat(get(ioc, "a")).isEqualTo(5.0);
            assertThat(type(ioc, "save_restoreShow 1")).contains("3 kept", "kept b", "kept gone");
            assertThat(type(ioc, "autosaveDrop auto.req a")).contains("no value is kept for a");
            type(ioc, "autosaveDrop auto.req gone");
            assertThat(text("auto.sav")).endsWith("\na 5\nb 2\nlost 7\n<END>\n");
            type(ioc, "reload_monitor_set auto.req 5 P=a");
            type(ioc, "manual_save auto.req");
            assertThat(text("auto.sav")).endsWith("\na 5\nb 2\nlost 7\n<END>\n");
            type(ioc, "autosaveDrop auto.req");
        }
        assertThat(text("auto.sav").lines().skip(1)).containsExactly("a 5", "<END>");
    }

    @Test
    void aFileThatArrivesLateIsLeftAloneUntilItIsRestored() throws IOException {
        try (Ioc ioc = builder(A).autosave(directory).start()) {
            after(1, () -> text(SETTINGS + "B").contains("a.VAL 1\n"));
            write(SETTINGS, "a.VAL 42\ngone 7\n");
            put(ioc, "a", 2.0);
            after(1, () -> health(ioc).contains("info_settings.sav is not saved, since this run neither restored"));
            assertThat(type(ioc, "manual_save info_settings.req")).contains("fdbrestore", "autosaveOverwrite");
            assertThat(text(SETTINGS)).isEqualTo("a.VAL 42\ngone 7\n");

            type(ioc, "fdbrestore " + SETTINGS);
            after(1, () -> health(ioc).contains("autosave=Optional.empty"));
            assertThat(text(SETTINGS)).endsWith("a.VAL 42\ngone 7\n<END>\n");
        }
    }

    @Test
    void aFileThatTheScriptDoesNotRestoreIsReplacedOnlyOnRequest() throws IOException {
        write("auto.req", "a\n");
        write("auto.savB", "a 5\n");
        String script = "set_pass1_restoreFile misspelt.sav\niocInit\ncreate_monitor_set auto.req 5\n";
        scripted(A, script).start().close();
        assertThat(textsOf("auto.sav")).containsExactly("a 5\n");

        scripted(A, script + "autosaveOverwrite auto.req").start().close();
        assertThat(text("auto.sav")).endsWith("\na 1\n<END>\n");
        assertThat(textsOf("auto.sav_")).containsExactly("a 5\n");
    }

    @Test
    void aDirectoryThatGoesAndComesBackIsSavedToAgain() throws IOException {
        Path share = directory.resolve("share");
        try (Ioc ioc = builder(A).autosave(share).start()) {
            type(ioc, "manual_save info_settings.req");
            Files.move(share, directory.resolve("away"));
            put(ioc, "a", 2.0);
            type(ioc, "manual_save info_settings.req");
            Files.move(share, directory.resolve("mountPoint"));
            Files.move(directory.resolve("away"), share);
        }
        assertThat(text("share/" + SETTINGS)).endsWith("a.VAL 2\n<END>\n");
    }

    @Test
    void withNoWholeCopyTheStartStopsAndTouchesNothing() throws IOException {
        write(SETTINGS, "# autosave R5.3\na.VAL 4");
        write(SETTINGS + "B", "garbage\n");
        assertThatIOException()
                .isThrownBy(() -> start(A))
                .withMessageContainingAll(SETTINGS + " is not trusted", SETTINGS + "B is not trusted", "move these");
        assertThat(textsOf(SETTINGS)).containsExactlyInAnyOrder("# autosave R5.3\na.VAL 4", "garbage\n");

        write(SETTINGS, text(SETTINGS) + "\n<END>\n");
        try (Ioc ioc = start(A)) {
            assertThat(get(ioc, "a")).isEqualTo(4.0);
        }
    }

    @Test
    void aBufferIsRestoredOnceAndAfterTheFieldsThatClearIt() throws IOException {
        write("one.sav", "c @array@ { \"1\" \"2\" }\n");
        write("two.sav", "c.VAL @array@ { \"3\" \"4\" }\nc.N 2\n");
        String script = "set_pass0_restoreFile one.sav\nset_pass1_restoreFile one.sav\nset_pass1_restoreFile two.sav\n";
        try (Ioc ioc =
                scripted("record(compress, c) { field(NSAM, 9) }", script).start()) {
            assertThat(get(ioc, "c")).isEqualTo(Array.ofDoubles(3, 4));
        }
    }

    /** The values are those that the autosave module gave in softIoc. */
    @Test
    void pass1LeavesLinksAloneAndAnEmptyCalcIsZero() throws IOException {
        write("auto.req", "c.INPA\nc.CALC\n");
        write("auto.sav", "c.INPA b NPP NMS\nc.CALC \n");
        String database = A + B + "record(calc, c) { field(INPA, a) field(CALC, A) }";
        try (Ioc ioc = scripted(database, "set_pass1_restoreFile auto.sav\niocInit\ncreate_monitor_set auto.req 5")
                .start()) {
            assertThat(List.of(get(ioc, "c.INPA"), get(ioc, "c.CALC"))).containsExactly("a NPP NMS", "0");
        }
        assertThat(printed.toString()).contains("c.INPA is not restored");
        try (Ioc ioc = scripted(database, "set_pass0_restoreFile auto.sav").start()) {
            assertThat(get(ioc, "c.INPA")).isEqualTo("b NPP NMS");
        }
    }

    @Test
    void datedCopiesNeitherRepeatNorPileUp() throws IOException {
        String modules = "# autosave R5.3\na.VAL 0\n<END>\n";
        Files.setLastModifiedTime(write(SETTINGS + "_200101-000000", modules), FileTime.fromMillis(0));
        for (int value : new int[] {1, 1, 1, 1}) {
            saveOnce(A, "a", value);
            clock.advance(Duration.ofSeconds(1));
        }
        assertThat(textsOf(SETTINGS + "_")).hasSize(2);
        for (int value = 2; value <= 13; value++) {
            saveOnce(A, "a", value);
            clock.advance(Duration.ofSeconds(1));
        }
        assertThat(textsOf(SETTINGS + "_"))
                .hasSize(11)
                .contains(modules)
                .anyMatch(copy -> copy.contains("a.VAL 3\n"))
                .noneMatch(copy -> copy.contains("a.VAL 2\n"));
    }

    @Test
    void healthListsAutosaveOnlyOnceItIsOn() throws IOException {
        write("auto.req", "a\n");
        try (Ioc ioc = scripted(A, "iocInit").start()) {
            assertThat(health(ioc)).contains("network").doesNotContain("autosave");
            type(ioc, "create_monitor_set auto.req 5");
            assertThat(health(ioc)).contains("autosave").doesNotContain("Optional[");
            type(ioc, "create_monitor_set misspelt.req 5");
            assertThat(health(ioc)).contains("a save set could not be created");
            type(ioc, "remove_data_set misspelt.req");
            assertThat(health(ioc)).doesNotContain("Optional[");
        }
    }

    @Test
    void aSaveThatFailsLeavesTheLastFileAndIsMadeGoodUnasked() throws IOException {
        try (Ioc ioc = start(A)) {
            after(1, () -> text(SETTINGS + "B").contains("a.VAL 1\n"));
            Path obstacle = Files.createDirectories(directory.resolve(SETTINGS + ".tmp/obstacle"));
            put(ioc, "a", 2.0);
            after(1, () -> type(ioc, "save_restoreShow").contains("cannot save"));
            assertThat(text(SETTINGS)).endsWith("a.VAL 1\n<END>\n");

            Files.delete(obstacle);
            after(1, () -> !type(ioc, "save_restoreShow").contains("cannot save"));
            assertThat(text(SETTINGS)).endsWith("a.VAL 2\n<END>\n");
        }
    }

    @Test
    void aSecondIocOnTheSameDirectoryDoesNotStart() throws IOException {
        try (Ioc first = start(A)) {
            assertThatIOException().isThrownBy(() -> start(B)).withMessageContaining("another IOC is saving to");
            put(first, "a", 9.0);
        }
        assertThat(text(SETTINGS)).endsWith("a.VAL 9\n<END>\n").doesNotContain("b.VAL");
    }

    @Test
    void anIocThatNeverStartsSavesNothing() throws IOException {
        write(SETTINGS, "a.VAL 4\n");
        builder(A).autosave(directory).prepare().close();
        assertThat(text(SETTINGS)).isEqualTo("a.VAL 4\n");
    }

    @Test
    void theUsualScriptWorks() throws IOException {
        write("auto.req", "$(P).DESC\nnowhere\n");
        String script = """
                set_requestfile_path(".", "")
                set_savefile_path(".", "saved")
                save_restoreSet_status_prefix("x:")
                save_restoreSet_DatedBackupFiles(0)
                set_pass0_restoreFile("auto.sav")
                set_pass1_restoreFile("info_settings.sav")
                iocInit
                makeAutosaveFiles()
                create_monitor_set("info_settings.req", 30)
                create_periodic_set("auto.req", 30, "P=a")
                """;
        try (Ioc ioc = scripted(A, script).start()) {
            put(ioc, "a", 8.0);
            put(ioc, "a.DESC", "gain");
            after(1, () -> text("saved/" + SETTINGS).contains("a.VAL 8\n"));
            assertThat(text("saved/auto.sav")).isEmpty();
            after(29, () -> text("saved/auto.sav").endsWith("#nowhere Not Connected\na.DESC gain\n<END>\n"));
        }
        try (Ioc ioc = scripted(A, script).start()) {
            assertThat(List.of(get(ioc, "a"), get(ioc, "a.DESC"))).containsExactly(8.0, "gain");
            assertThat(type(ioc, "dbrestoreShow")).contains("auto.sav: 1 restored, 0 refused");
        }
        assertThat(text("saved/auto.sav.bu")).contains("a.DESC gain");
    }

    @Test
    void snapshotsAreTakenOnlyWhenAskedForAndCanBePutBack() throws IOException {
        write("byHand.req", "a\n");
        write("onB.req", "a\n");
        String script = "create_manual_set byHand.req\niocInit\ncreate_triggered_set onB.req b\n";
        try (Ioc ioc = scripted(A + B, script).start()) {
            put(ioc, "a", 3.0);
            assertThat(type(ioc, "manual_save byHand.req")).isEmpty();
            put(ioc, "a", 4.0);
            put(ioc, "b", 0.0);
            after(0, () -> text("onB.sav").contains("a 4\n"));
            assertThat(type(ioc, "asVerify byHand.sav")).contains("a.VAL is 4, saved as 3", "1 different");
            assertThat(type(ioc, "fdbrestore byHand.sav")).contains("1 restored");
            assertThat(get(ioc, "a.OVAL")).as("it is processed").isEqualTo(3.0);

            write("byHand.req", "b\n");
            type(ioc, "reload_manual_set byHand.req");
            type(ioc, "set_savefile_name byHand.req other.sav");
            type(ioc, "manual_save byHand.req");
            assertThat(text("other.sav")).endsWith("\nb 0\n<END>\n");
            type(ioc, "remove_data_set byHand.req");
            assertThat(type(ioc, "manual_save byHand.req")).contains("there is no save set byHand.req");
        }
        assertThat(text("byHand.sav")).contains("a 3\n");
        assertThat(text("onB.sav")).contains("a 4\n");
    }

    @Test
    void aRequestWhoseIncludeIsMissingLosesNoValue() throws IOException {
        write("auto.req", "a\nfile away.req\n");
        write("auto.sav", "a 5\nb 6\n");
        scripted(A + B, "set_pass0_restoreFile auto.sav\niocInit\ncreate_monitor_set auto.req 5\n")
                .start()
                .close();
        assertThat(text("auto.sav")).endsWith("a 5\nb 6\n<END>\n");
    }

    @Test
    void aSimulationRestoresAndWritesNothing() throws IOException {
        Path saved = write(SETTINGS, "a.VAL 7\n");
        try (Ioc ioc = builder(A).autosave(directory).simulate().start()) {
            assertThat(get(ioc, "a")).isEqualTo(7.0);
            put(ioc, "a", 8.0);
        }
        assertThat(directory.toFile().list()).containsExactly(SETTINGS);
        assertThat(saved).hasContent("a.VAL 7\n");
    }

    @Test
    void aSimulationLeavesTheFilesOfTheScriptAlone() throws IOException {
        write("auto.req", "a\n");
        scripted(A, "iocInit\ncreate_monitor_set auto.req 5\n")
                .simulate()
                .start()
                .close();
        assertThat(textsOf("auto.sav")).isEmpty();
    }
}

package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.ioc.internal.record.type.BaseTypes;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The expected answers are those of softIoc 7.0.9, apart from spacing and addresses. */
class BaseCommandsTest {

    private static final String DATABASE = """
            record(calc, c) { field(CALC, "A+1") field(INPA, c) field(FLNK, d) field(TPRO, 1) }
            record(ai, d) { field(DISV, 0) field(INP, "c CP") }
            record(calcout, e) { field(ODLY, 5) field(TPRO, 1) field(OUT, "o PP") field(DESC, "a \\"q\\" b") }
            record(ao, o) { alias(oo) info(a, b) field(EGU, mm) }
            """;

    @RegisterExtension
    final TypedIoc shell = new TypedIoc();

    @TempDir
    Path directory;

    @Test
    void dbprHasLevels() throws IOException {
        shell.start(DATABASE);
        assertThat(shell.type("dbpr c"))
                .contains("A : 0", "L : 0", "CALC: A+1", "TPRO: 1")
                .doesNotContain("INPA", "TIME");
        assertThat(shell.type("dbpr c 1")).contains("INPA", "SCAN", "PACT").doesNotContain("LCNT", "TIME");
        assertThat(shell.type("dbpr c 2")).contains("LCNT", "TIME: <undefined>").doesNotContain("MLST");
        assertThat(shell.type("dbpr c 3")).contains("MLST", "LA : 0", "PROC");
    }

    @Test
    void tproSaysDisabledAndActive() throws IOException {
        shell.start(DATABASE + "record(bo, again) { field(FLNK, e) }");
        assertThat(shell.type("dbpf c.PROC 1"))
                .contains("dbProcess of 'c'", "dbProcess of Disabled 'd'")
                .doesNotContain("of 'd'");
        shell.type("dbpf e.PROC 1");
        assertThat(shell.type("dbtr e")).isEqualTo("record active");
        assertThat(shell.type("dbtr again")).contains("dbProcess of Active 'e' with RPRO=0");
        assertThat(shell.type("dbpf e.PROC 1")).contains("dbPutField to Active 'e', setting RPRO=1");
    }

    @Test
    void showsSubscriptionsAndLockSets() throws IOException {
        shell.start(DATABASE);
        await().until(() ->
                shell.type("dbel c 1").startsWith("1 PV Event Subscriptions ( monitors ).\nVAL { VALUE ALARM"));
        assertThat(shell.type("dbel o 1")).isEqualTo("\"o\": No PV event subscriptions ( monitors ).");
        assertThat(shell.type("dblsr * 1")).isEqualTo("Lock Set 1 2 members\nc\nd\nLock Set 2 2 members\ne\no");
        assertThat(shell.type("dblsr o 2")).isEqualTo("Lock Set 2 2 members\ne\nOUT o PP NMS\no");
    }

    @Test
    void readsAndWritesAsEachType() throws IOException {
        shell.start(DATABASE);
        assertThat(shell.type("dbtgf o"))
                .contains("status = 17, severity = 3", "units = \"mm\"", "DBF_STRING: \"0\"", "DBF_UINT64: 0 = 0x0");
        assertThat(shell.type("dbtpf o 3.5"))
                .contains("Put as DBR_FLOAT Ok, result as DBF_DOUBLE: 3.5", "Cvt to DBR_LONG failed.");
        assertThat(shell.type("dbtpf o 300"))
                .contains("Cvt to DBR_UCHAR failed.", "Put as DBR_SHORT Ok, result as DBF_DOUBLE: 300");
    }

    @Test
    void dbtpnWaitsForCompletion() throws IOException {
        shell.start("""
                record(calcout, slow) { field(CALC, "A+VAL") field(ODLY, 0.05) field(OUT, "end PP") }
                record(ao, end) {}
                """);
        assertThat(typeWhileTimePasses("dbtpn slow.A 2")).endsWith("dbtpnCallback: success record=slow");
        assertThat(shell.type("dbgf end")).isEqualTo("DBF_DOUBLE: 2");
        assertThat(typeWhileTimePasses("dbtpn slow")).isEqualTo("DBF_DOUBLE: 4\ndbtpnCallback: success record=slow");
        assertThat(shell.type("dbgf end")).isEqualTo("DBF_DOUBLE: 4");
    }

    private String typeWhileTimePasses(String line) {
        CompletableFuture<String> answer = CompletableFuture.supplyAsync(() -> shell.type(line));
        await().until(() -> {
            shell.clock.advance(Duration.ofSeconds(1));
            return answer.isDone();
        });
        return answer.join();
    }

    @Test
    void writtenRecordsLoadAgain() throws IOException {
        shell.builder.directory(directory);
        String eachType = BaseTypes.NAMES.stream()
                .map(type -> "record(" + type + ", a_" + type + ") {}\n")
                .collect(Collectors.joining());
        shell.start(DATABASE + eachType);
        assertThat(shell.type("dbDumpRecord pdbbase calcout"))
                .startsWith("""
                record(calcout,"e") {
                field(DESC,"a \\"q\\" b")""")
                .contains("field(OUT,\"o PP NMS\")", "field(ODLY,\"5\")")
                .doesNotContain("HIHI");
        shell.type("dbpf o 0.1234567890123");
        shell.type("dbpf o.DESC '$(X) \\'");
        for (int level = 0; level < 2; level++) {
            assertThat(shell.type("dbWriteRecord pdbbase all.db * " + level)).isEmpty();
            try (Ioc again = Ioc.builder()
                    .network(Network.isolated())
                    .directory(directory)
                    .load(Path.of("all.db"))
                    .start()) {
                again.shell().execute("dbWriteRecord pdbbase again.db * " + level);
            }
            assertThat(directory.resolve("again.db"))
                    .content()
                    .contains("0.1234567890123", "alias(\"oo\")", "info(\"a\",\"b\")");
            assertThat(directory.resolve("again.db")).hasSameTextualContentAs(directory.resolve("all.db"));
        }
    }

    @Test
    void systemHasTheIocsDirectoryAndEnvironment() throws IOException {
        Path script = Files.writeString(directory.resolve("st.cmd"), """
                epicsEnvSet WHO ann
                system 'echo "epicsEnvSet(GREETED,$WHO)" > made.cmd; exit 3'
                < made.cmd
                """);
        assertThat(shell.startScript(script)).contains("ended with status 3");
        assertThat(shell.type("epicsEnvShow GREETED")).isEqualTo("GREETED=ann");
        assertThat(shell.type("date 'in %Y'")).matches("in 2\\d{3}");
    }

    @Test
    void aSimulationRunsNoProgram() throws IOException {
        shell.builder.simulate();
        Path script = Files.writeString(directory.resolve("st.cmd"), "system 'echo > ran'\n");
        assertThat(shell.startScript(script)).contains("inert shell commands: system");
        assertThat(directory.resolve("ran")).doesNotExist();
    }
}

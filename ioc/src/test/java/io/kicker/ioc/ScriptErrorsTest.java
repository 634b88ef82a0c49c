package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kicker.ioc.fault.LoadException;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a script loads, and what its errors cost. */
class ScriptErrorsTest {
    @TempDir
    Path directory;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        return Files.writeString(directory.resolve(name), text);
    }

    private List<String> pvsAfter(String script) throws IOException {
        try (Ioc ioc = Ioc.builder()
                .network(Network.isolated())
                .environment(Map.of())
                .directory(directory)
                .console(new PrintWriter(out), new PrintWriter(err))
                .script(write("st.cmd", script))
                .start()) {
            return List.copyOf(ioc.channels().names());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "record(ai, odd) { field(DTYP, \"No such\") alias(other) }",
                "record(ao, odd) { field(DRVH, $(UNSET)) }",
                "record(ao, odd) {\n field(DRVH 5)\n field(EGU, A)\n}",
                "record(ao, odd) { field(EGU, A)",
                "record(ao, odd) { field(DRHV, 1) }\nrecord(ao, odd) { field(EGU, A) }",
                "record(none, odd) { field(EGU, A) }",
                "record(ao odd) {\n field(EGU, A)\n}",
                "record(bo, before) {}",
                "include \"missing.db\""
            })
    void afterOnErrorContinueAFaultyRecordCostsOnlyItself(String faulty) throws IOException {
        write("a.db", "record(ao, before) {}\n" + faulty + "\nrecord(ao, after) {}");

        assertThat(pvsAfter("on error continue\ndbLoadRecords a.db")).containsExactly("before", "after");
        assertThat(err.toString()).containsPattern("a.db:[23]:");
        assertThatExceptionOfType(LoadException.class).isThrownBy(() -> pvsAfter("dbLoadRecords a.db"));
    }

    @Test
    void soDoesAFaultyRowOrStructuredRecord() throws IOException {
        write("a.template", "record(ao, $(N)) { field(DRVH, $(H)) }");
        write("a.subs", "file a.template {\n{N=a, H=1}\n{N=b, H=high}\n{N=c, H 2}\n{N=d, H=3}\n}");
        write("a.json", "{version: 1, records: [{name: 'e', type: 'none'}, {name: 'f', type: 'NTEnum'}]}");

        assertThat(pvsAfter("on error continue\ndbLoadTemplate a.subs\ndbLoadRecords a.json"))
                .containsExactly("a", "d", "f");
        assertThat(err.toString()).contains("the record b is left out", "a.subs:4:", "a.json:1:");
    }

    @Test
    void anErrorAfterTheStartIsReportedAndEndsAtMostTheScript() throws IOException {
        pvsAfter("iocInit\nseq program\n< missing\necho reached\non error break\ncd nowhere\necho never");

        assertThat(err.toString()).contains("st.cmd:2: there is no command seq", "missing", "no directory");
        assertThat(out.toString().lines()).contains("reached").doesNotContain("never");
    }

    @Test
    void noScriptGoesOnAfterAStartThatFailed() throws IOException {
        write("a.acf", "nonsense {");
        write("init.cmd", "iocInit");

        assertThatExceptionOfType(LoadException.class)
                .isThrownBy(() -> pvsAfter("on error continue\nasSetFilename a.acf\n< init.cmd\necho never"));
        assertThat(out.toString()).doesNotContain("never");
    }

    /** The answers are those of Base 7.0.10. */
    @ParameterizedTest
    @CsvSource({
        "'',  a.subs,    none:lib, lib-here",
        "inc, a.subs,    lib,      lib-inc",
        "inc, a.subs,    '',       inc-inc",
        "'',  both.subs, lib,      here-here"
    })
    void thePathOfDbLoadTemplateIsForTheSubstitutionsAlone(String variable, String file, String path, String loaded)
            throws IOException {
        for (String folder : List.of(".", "lib", "inc")) {
            String place = folder.replace(".", "here");
            write(folder + "/a.template", "record(ai, $(N)-" + place + ")");
            write(folder + "/both.subs", "file a.template {{N=" + place + "}}");
            write(folder + "/a.subs", "file a.template {{N=" + place + "}}");
        }
        Files.delete(directory.resolve("a.subs"));

        assertThat(pvsAfter("epicsEnvSet EPICS_DB_INCLUDE_PATH '%s'\ndbLoadTemplate %s '' '%s'"
                        .formatted(variable, file, path)))
                .containsExactly(loaded);
    }

    @Test
    void dbLoadDatabaseTakesAPathAndMacros() throws IOException {
        write("lib/a.dbd", "include b.dbd");
        write("lib/b.dbd", "record(ai, $(N))");

        assertThat(pvsAfter("dbLoadDatabase a.dbd lib N=found")).containsExactly("found");
    }
}

package io.kicker.ioc.internal.loading.dbfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.LoadException;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DbLoaderTest {
    @TempDir
    Path directory;

    private final Transcript transcript = new Transcript();
    private final Environment environment = new Environment(Map.of());
    private final List<Fault> warnings = new ArrayList<>();
    private final DbLoader loader = new DbLoader(transcript, environment, Faults.stoppingAtFirst(warnings::add));

    @BeforeEach
    void enterDirectory() {
        environment.changeDirectory(directory);
    }

    private Path write(String name, String text) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    @Test
    void includesFollowThePathAndShareTheMacros() throws IOException {
        write("one/a.db", "record(ai, $(P)first)");
        write("two/a.db", "record(ai, $(P)second)");
        write("three/fields.db", "field(EGU, mm)");
        environment.set("EPICS_DB_INCLUDE_PATH", "none:one:two");
        write("two/main.db", """
                include "a.db"
                path "two" addpath "three"
                include "a.db"
                record(ao, x) { include "fields.db" field(PREC, 2) }
                """);

        loader.load(loader.find("main.db"), Macros.parse("P=p:"));

        assertThat(transcript.lines).containsExactly("ai p:first", "ai p:second", "ao x", "EGU=mm", "PREC=2");
    }

    @Test
    void aFaultInAnIncludedFileNamesBothFiles() throws IOException {
        Path inner = write("db/inner.db", "\nrecord(bad, a)");
        Path outer = write("db/outer.db", "\n\n  include \"inner.db\"");

        assertThatExceptionOfType(LoadException.class)
                .isThrownBy(() -> loader.load(outer, Macros.NONE))
                .withMessage(inner + ":2:1: no such type\n    loaded from " + outer + ":3:3");
    }

    @Test
    void includesAreLimited() throws IOException {
        Path loop = write("loop.db", "include \"loop.db\"");
        for (int i = 0; i < 60; i++) {
            write(i + ".db", "include \"" + (i + 1) + ".db\"");
        }

        assertRefused(loop, "includes itself");
        assertRefused(directory.resolve("0.db"), "nested more than 50 deep");
        assertRefused(directory.resolve("59.db"), "59.db:1:1: no such file: 60.db");
    }

    @Test
    void readsWhatEditorsSave() throws IOException {
        String text = "# °\nrecord(ai, a) {\n field(EGU, \"°C\")\n}";
        for (Path file : List.of(
                write("bom.db", "\uFEFF" + text.replace("\n", "\r\n")),
                write("mac.db", text.replace("\n", "\r")),
                Files.writeString(directory.resolve("latin.db"), text, ISO_8859_1))) {
            transcript.lines.clear();
            loader.load(file, Macros.NONE);
            assertThat(transcript.lines).as("%s", file).containsExactly("ai a", "EGU=°C");
        }
    }

    @Test
    void refusesWhatIsNotText() throws IOException {
        assertRefused(Files.writeString(directory.resolve("wide.db"), "record(ai, a)", UTF_16), "UTF-16");
        assertRefused(
                write("long.db", "\n#" + "x".repeat(Settings.ofProcess().get(LineReader.LINE_BYTES))),
                ":2: cannot be read: the line is longer");
        assertRefused(directory, "it is a directory");
        assertRefused(directory.resolve("none.db"), "no such file");
    }

    @Test
    void substitutionsTakeBothFormsAndGlobals() throws IOException {
        write("db/t.template", "record(ai, \"$(P)$(N)\") { field(DESC, \"$(D=none)\") }");
        environment.set("TOP", directory.toString());
        Path file = write("a.substitutions", """
                file "$(TOP)/db/t.template" {
                    pattern { N, D }   # a comment
                            { 1, "a\\, b" }
                    global  { P=g: }
                            { 2  '$(N)$(N)' }
                }
                file db/t.template {
                    { N=3, D="" }
                    { N=$(X)4 P=row: }
                }
                """);

        loader.loadSubstitutions(file, Macros.parse("P=p:,X=x"));

        assertThat(transcript.lines)
                .containsExactly(
                        "ai p:1", "DESC=a, b", "ai g:2", "DESC=22", "ai g:3", "DESC=", "ai row:x4", "DESC=none");
    }

    @Test
    void aRowThatDoesNotFitItsPatternIsAWarning() throws IOException {
        write("t.db", "record(ai, \"$(A)\")");
        loader.loadSubstitutions(write("a.sub", "file t.db { pattern {A}\n {two words} }"), Macros.NONE);

        assertThat(transcript.lines).containsExactly("ai two");
        assertThat(warnings).map(Fault::cause).containsExactly("the row has 2 values for a pattern of 1");
    }

    @Test
    void anEmptySubstitutionsFileIsAWarning() throws IOException {
        loader.loadSubstitutions(write("a.sub", "# nothing"), Macros.NONE);
        assertThat(warnings).map(Fault::cause).containsExactly("names no template");
    }

    @Test
    void aTemplatesFaultNamesItsRow() throws IOException {
        write("t.db", "record(ai, \"$(A)\")");
        Path file = write("a.sub", "file t.db {\n {A=1}\n {B=1}\n}");

        assertThatExceptionOfType(LoadException.class)
                .isThrownBy(() -> loader.loadSubstitutions(file, Macros.NONE))
                .withMessageEndingWith("t.db:1:13: macro A is undefined\n    loaded from " + file + ":3:2");
    }

    @Test
    void aFileIsItselfUnderAnySpelling() throws IOException {
        assertRefused(write("a.db", "include \"./a.db\""), "includes itself");
    }

    @Test
    void aWholeDatabaseOnOneLineHasItsFaultsInTheRightColumns() {
        var faults = new ArrayList<Fault>();
        String statement = "record(bad,\"é$(P)\uD83D\uDE00\")";

        new DbLoader(transcript, environment, Faults.carryingOn(faults::add))
                .loadText("one", statement.repeat(20_000), Macros.parse("P=long"));

        assertThat(faults).hasSize(20_000);
        assertThat(faults.get(19_999).location().column()).isEqualTo(1 + 19_999 * statement.length());
    }

    private void assertRefused(Path file, String message) {
        assertThatExceptionOfType(LoadException.class)
                .isThrownBy(() -> loader.load(file, Macros.NONE))
                .withMessageContaining(message);
    }
}

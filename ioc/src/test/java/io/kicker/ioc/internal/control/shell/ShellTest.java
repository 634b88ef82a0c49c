package io.kicker.ioc.internal.control.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
    @TempDir
    Path directory;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final List<String> notes = new ArrayList<>();

    private Shell shell(boolean simulating) {
        var environment = new Environment(Map.of("SITE", "lab"));
        environment.changeDirectory(directory);
        var shell = new Shell(
                environment,
                Faults.stoppingAtFirst(warning -> {}),
                new Shell.Mode(simulating, false),
                new PrintWriter(out),
                new PrintWriter(err));
        shell.add("note TEXT", "Notes text.", call -> notes.add(call.required(0)));
        return shell;
    }

    private Path write(String name, String text) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private void run(String script) throws IOException {
        shell(false).runScript(write("st.cmd", script), "");
    }

    @Test
    void scriptsShareTheEnvironmentAndTheDirectoryButNotTheirMacros() throws IOException {
        write("envPaths", "epicsEnvSet(\"TOP\", \"top\")");
        write("top/part.cmd", """
                note $(N)-$(SITE)
                epicsEnvSet SITE changed
                note $(SITE)
                exit
                note never
                """);
        run("""
                < envPaths
                cd ${TOP}
                app_registerRecordDeviceDriver pdbbase
                iocshLoad part.cmd "N=1,SITE=hidden"
                note $(N=none)-$(SITE)
                iocshRun 'note $(X)' X=2
                """);

        assertThat(notes).containsExactly("1-hidden", "changed", "none-changed", "2");
    }

    @Test
    void linesAreEchoedAsExpandedAndAMacroCanCommentOneOut() throws IOException {
        run("# $(UNSET)\n#- silent\n$(OFF=#) note a\nnote $(SITE)");

        assertThat(out.toString().lines()).containsExactly("# $(UNSET)", "# note a", "note lab");
        assertThat(notes).containsExactly("lab");
    }

    @Test
    void anErrorStopsTheScriptAndNamesTheWayThere() throws IOException {
        Path inner = write("inner.cmd", "\ndrvAsynIPPortConfigure(a)");

        assertThatExceptionOfType(LoadException.class)
                .isThrownBy(() -> run("< inner.cmd\nnote never"))
                .withMessage(inner
                        + ":2: there is no command drvAsynIPPortConfigure; add the plug-in that has it, or run with --without drvAsynIPPortConfigure or --simulate"
                        + "\n    loaded from " + directory.resolve("st.cmd") + ":1");
        assertThat(notes).isEmpty();
    }

    @Test
    void aScriptCanAskToCarryOn() throws IOException {
        run("on error continue\nnote $(UNSET)\n< missing\ncd nowhere\nnote end");

        assertThat(err.toString())
                .contains(":2: macro UNSET is undefined", "no such file", ":4: there is no directory");
        assertThat(notes).containsExactly("end");
    }

    @Test
    void aSimulationSkipsUnknownCommandsAndWritesNoFile() throws IOException {
        Shell shell = shell(true);
        shell.runScript(write("st.cmd", "motorConfig($(UNSET), 1)\npwd > listed\nnote end"), "");

        assertThat(shell.skipped()).containsExactly("motorConfig", "pwd > listed");
        assertThat(directory.resolve("listed")).doesNotExist();
        assertThat(notes).containsExactly("end");
    }

    @Test
    void outputCanGoToAFile() throws IOException {
        run("echo old > a\necho one > a\necho \"t\\x77o\" >> a");
        assertThat(directory.resolve("a")).hasContent("one\ntwo");
    }

    @Test
    void aScriptThatLoadsItselfIsStopped() {
        assertThatExceptionOfType(LoadException.class)
                .isThrownBy(() -> run("< st.cmd"))
                .withMessageContaining("nested more than 50 deep");
    }

    @Test
    void whatIsTypedNeverEndsTheShellExceptExit() {
        Shell shell = shell(false);

        assertThat(List.of("NOTE a", "note", "note \"a", "< missing", "help no*"))
                .allMatch(shell::execute);
        assertThat(shell.execute("exit")).isFalse();
        assertThat(err.toString()).contains("did you mean note?", "usage: note TEXT", "is missing", "no such file");
        assertThat(out.toString()).contains("note TEXT", "Notes text.");
    }

    @Test
    void aScriptThatLoadsItselfTwiceAndCarriesOnIsStoppedAfterOneDescent() throws IOException {
        run("on error continue\nnote turn\n< st.cmd\n< st.cmd");

        assertThat(notes).hasSize(50);
        assertThat(err.toString()).contains("EPICS_KICKER_MAX_INCLUDE_DEPTH");
    }
}

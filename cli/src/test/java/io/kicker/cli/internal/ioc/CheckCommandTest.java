package io.kicker.cli.internal.ioc;

import static io.kicker.cli.internal.Run.kicker;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.Run;
import io.kicker.limit.Settings;
import io.kicker.text.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    @TempDir
    Path directory;

    private String write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text).toString();
    }

    @Test
    void reportsEveryKindOfFaultInOneRun() throws IOException {
        String file = write("a.db", """
                record(calc, "$(P)sum") {
                    field(DSEC, "sum")
                    field(CALC, "A+")
                    field(EGU, "millimetres of mercury")
                    field(PREC, "$(DIGITS)")
                    field(HIGH 5)
                    field(INPA, "nowhere CP")
                    field(INPB, "$(P)sum.NONE")
                    field(INPC, "$(P)sum.VAL[0:1] CA")
                    field(INPD, "$(P)sum.DESC$")
                }
                """);
        Run run = kicker("check", "-m", "P=x:", file);

        assertThat(run.out().replace(file, "").lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith(":2:5: ").contains("DSEC", "DESC"),
                        line -> assertThat(line).startsWith(":3:5: ").contains("an operand is expected"),
                        line -> assertThat(line).startsWith(":4:5: warning: ").contains("22 characters"),
                        line -> assertThat(line).isEqualTo(":5:18: macro DIGITS is undefined"),
                        line -> assertThat(line).startsWith(":6:16: expected ','"),
                        line -> assertThat(line).startsWith(":7:5: warning: x:sum.INPA links to nowhere"),
                        line -> assertThat(line).startsWith(":8:5: warning: ").contains("no field"));
        assertThat(run.err().strip()).isEqualTo("4 errors, 3 warnings");
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void accessRulesAreCheckedWithTheMacrosThatTheIocWouldGiveThem() throws IOException {
        String rules = write("site.acf", "UAG(ops) {$(WHO)}");

        assertThat(kicker("check", "-m", "WHO=ann", rules).status()).isZero();
        assertThat(kicker("check", "-m", "WHO=/", rules).out()).startsWith(rules + ":1:11: '/'");
        Run ioc = kicker("ioc", "-S", "--network", "local", "-m", "WHO=/", "-a", rules);
        assertThat(ioc.status()).isEqualTo(1);
        assertThat(ioc.err()).contains(rules + ":1:11: '/'");
    }

    @Test
    void protocolsAreCheckedAloneAndWithTheirRecords() throws IOException {
        String protocols = write("a.proto", """
                get { out "\\$1?"; in "%f"; }
                name { in "%s"; }
                unused { out "%q"; }
                wary { in "%f"; @mismatch { in "E %s"; } }
                """);
        String records = write("a.db", """
                record(ai, good) { field(DTYP, stream) field(INP, "@a.proto get(T) L0") }
                record(ai, lost) { field(DTYP, stream) field(INP, "@a.proto got(T) L0") }
                record(ai, few) { field(DTYP, stream) field(INP, "@a.proto get L0") }
                record(ai, many) { field(DTYP, stream) field(INP, "@a.proto get(T,U) L0") }
                record(ai, text) { field(DTYP, stream) field(INP, "@a.proto name L0") }
                record(ai, wary) { field(DTYP, stream) field(INP, "@a.proto wary L0") }
                """);

        Run run = kicker("check", protocols, records);

        assertThat(run.out().replace(directory + "/", "")).startsWith("""
                a.proto:3:15: there is no format "%q"; write \\% for a percent sign
                a.proto: there is no protocol "got"
                    loaded from a.db:2:40
                a.proto:1:12: "get" uses $1, but is called with 0 arguments
                    loaded from a.db:3:39
                a.proto:1:1: warning: get uses 1 of the 2 given arguments
                    loaded from a.db:4:40
                a.proto:2:12: "%s" cannot be read into the ai text
                    loaded from a.db:5:40
                a.proto:4:35: warning: "%s" cannot be read into the ai wary
                    loaded from a.db:6:40
                """);
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void warningsFailOnlyAStrictCheck() throws IOException {
        String first = write("a.db", "record(ai, a) { field(INP, \"b CP\") }");
        String second = write("b.db", "record(ai, b)");

        assertThat(kicker("check", first).status()).isZero();
        assertThat(kicker("check", "--strict", first).status()).isEqualTo(1);
        assertThat(kicker("check", "--strict", first, second).status()).isZero();
    }

    @Test
    void aTemplatesFaultIsListedOnceWithItsFirstRow() throws IOException {
        String template = write("t.db", "record(nope, \"$(N)\")");
        String rows = write("t.substitutions", "file t.db {\n{N=a}\n{N=b}\n}");

        assertThat((List<?>) JsonReader.read(kicker("check", "--json", rows).out(), Settings.ofProcess()))
                .singleElement()
                .extracting(fault -> (Map<?, ?>) fault)
                .satisfies(fault -> assertThat(List.of(
                                fault.get("file"), fault.get("line"), fault.get("level"), fault.get("loadedFrom")))
                        .isEqualTo(
                                List.of(template, 1, "error", List.of(Map.of("file", rows, "line", 2, "column", 1)))));
    }

    @Test
    void aScriptIsFollowedButNotRun() throws IOException {
        write("a.db", "record(ai, a) { field(PINI, maybe) }");
        String script = write("st.cmd", """
                cd $(TOP)
                drvConfigure(1)
                dbLoadRecords a.db
                iocInit
                epicsThreadSleep 1000
                dbl > listed
                dbLoadRecords a.db
                """);
        Run run = kicker("check", "-m", "TOP=" + directory, script, "missing.db");

        assertThat(run.out())
                .containsSubsequence(
                        "st.cmd:2: there is no command", "a.db:1:17: ", "st.cmd:7: ", "missing.db: no such file");
        assertThat(run.err().strip()).isEqualTo("4 errors, 0 warnings");
        assertThat(directory.resolve("listed")).doesNotExist();
    }

    @Test
    void aCommandForAPortThatIsMissingIsInTheReport() throws IOException {
        Run run = kicker("check", write("st.cmd", "asynSetTraceMask CARD 0 9\n"));

        assertThat(run.out()).contains("st.cmd:1: warning: there is no port CARD");
        assertThat(run.err().strip()).isEqualTo("0 errors, 1 warning");
    }

    @Test
    void givesTheFlagsThatWouldStartAnIoc(@TempDir Path ioc) throws IOException {
        Path database =
                Files.writeString(ioc.resolve("a.db"), "record(ai, a) { field(DTYP, \"My Card\") } record(epid, b) {}");
        String script = Files.writeString(
                        ioc.resolve("st.cmd.Linux"), "dbLoadRecords " + database + "\niocInit\nseq a\nseq b\n")
                .toString();
        Run run = Run.kicker("check", script);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).endsWith("""
                Kicker lacks:
                  command: seq
                  device support: My Card
                  record type: epid
                The IOC would start with:
                  --without 'My Card' --without epid --without seq
                """);
        assertThat(Run.kicker("check", "--without=My*", "--without=epid", "--without=seq", script))
                .isEqualTo(new Run(0, "", "0 errors, 0 warnings\n"));
    }
}

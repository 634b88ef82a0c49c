package io.kicker.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.pvdata.Severity;
import io.kicker.testing.TestIoc;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("NullAway.Init") // JUnit sets the folder, and each test starts the IOC
class SimulatedStreamTest {
    private static final String SET_AND_GET = """
            set { out "T %.2f"; } get { out "T?"; in "%f"; }
            """;

    @TempDir
    Path folder;

    private final StringWriter console = new StringWriter();
    private TestIoc ioc;

    private void start(String protocols, String... records) throws IOException {
        Files.writeString(folder.resolve("a.proto"), "Terminator = CR LF;\n" + protocols);
        Path script = Files.writeString(folder.resolve("st.cmd"), """
                drvAsynIPPortConfigure L0 127.0.0.1:1
                siteCommand $(X)
                doAfterIocInit "epicsEnvShow LATER"
                epicsEnvSet LATER yes
                iocInit
                """);
        var printer = new PrintWriter(console);
        ioc = TestIoc.of(String.join("\n", records))
                .with(builder -> builder.directory(folder).script(script).console(printer, printer))
                .withSimulation()
                .start();
    }

    private static String in(String type, String name, String protocol, String fields) {
        return "record(%s, \"%s\") { field(DTYP, stream) field(INP, \"@a.proto %s L0\") field(SCAN, \"1 second\") %s }"
                .formatted(type, name, protocol, fields);
    }

    private static String in(String name, String protocol) {
        return in("ai", name, protocol, "");
    }

    private static String listener(String name, String protocol) {
        return in("ai", name, protocol, "field(SCAN, \"I/O Intr\")");
    }

    private static String out(String type, String name, String protocol, String fields) {
        return "record(%s, \"%s\") { field(DTYP, stream) field(OUT, \"@a.proto %s L0\") %s }"
                .formatted(type, name, protocol, fields);
    }

    private static String out(String name, String protocol) {
        return out("ao", name, protocol, "");
    }

    private void scan() {
        ioc.advance(Duration.ofSeconds(1));
    }

    private double valid(String name) {
        assertThat(ioc.get(name).alarm().severity())
                .as("%s: %s", name, ioc.get(name).alarm())
                .isEqualTo(Severity.NO_ALARM);
        return ioc.get(name).asDouble();
    }

    @AfterEach
    void stop() {
        ioc.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            out "SETP \\$1,%f"                 ~ out "SETP? \\$1"; in "%f"
            out "TEMP\\$1=%f"; in "OK"         ~ out "TEMP\\$1"; in "TEMP=%f K"
            out "OUT_SP_0\\$1 %.1f"            ~ out "IN_SP_0\\$1"; in "%f"
            out "SETV\\$1 %d"                  ~ out "GETV\\$1"; in "%d"
            out "#W0\\$1%04X%0<sum8>"; in ACK  ~ out "#R0\\$1%0<sum8>"; in "%*2d %4X%0<sum8>"
            out "REM;VOLT\\$1 %f;*WAI"         ~ out "VOLT\\$1?"; in "%e"
            out "CH \\$1"; out "V %f"          ~ out "CH \\$1"; out "V?"; in "%f"
            out "SP\\$1,%f"; in ACK            ~ out "SP\\$1"; in ACK; out ENQ; in "%f"
            out "A\\$1%f"; @init { get; }      ~ out "Z\\$1"; in "%f"
            out "M \\$1 %f"; @init { out "M? \\$1 "; in "%f"; } ~ out "M? \\$1"; in "%f"
            """)
    void aQueryGivesWhatWasSetOnItsChannel(String set, String get) throws IOException {
        start(
                "get { %s; } set { %s }".formatted(get, set),
                out("a", "set(1)"),
                out("b", "set(2)"),
                in("x", "get(1)"),
                in("y", "get(2)"));
        ioc.put("a", 35);
        scan();
        assertThat(valid("a")).isEqualTo(35);
        assertThat(valid("x")).isEqualTo(35);
        assertThat(valid("y")).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            out "VOLT %f"  ~ out "MEAS:VOLT?"; in "%f"
            out "VSET1:%f" ~ out "VOUT1?"; in "%f"
            out "SP1 %f"   ~ out "SP11?"; in "%f"
            out "SV%f"     ~ out "RV"; in "%f"
            out "a%f"      ~ out "A"; in "%f"
            out "%f"       ~ out "?"; in "%f"
            out "F %d"     ~ out "F?"; in "%*d %f"
            out "T %f"     ~ out "T"; in "%f,%(EGU)s"
            """)
    void whatMayBeAnotherValueIsNotPaired(String set, String get) throws IOException {
        start(
                "getVolts { %s; } setVolts { %s; }".formatted(get, set),
                out("volts:SP", "setVolts"),
                in("volts", "getVolts"));
        ioc.put("volts:SP", 35);
        scan();
        assertThat(valid("volts")).isZero();
        assertThat(console.toString()).contains("with a read-back: 0 of 1", "without one: volts:SP");
    }

    @Test
    void namesPairWhatTheCommandsDoNot() throws IOException {
        start(
                """
                set { out "I%f"; } get { out "R\\$1"; in "R%f"; }
                setGain { out 0x08 0x05 0x13 "%4R%<sum8>"; } getGain { out 0x03 0x04 0x13; in "%4R%<sum8>"; }
                """,
                out("I:SP", "set"),
                in("I:SP:RBV", "get(5)"),
                in("I:RBV", "get(2)"),
                out("gain_SP", "setGain"),
                in("gain", "getGain"));
        ioc.put("I:SP", 3);
        ioc.put("gain_SP", 1.5);
        scan();
        assertThat(valid("I:SP:RBV")).isEqualTo(3);
        assertThat(valid("I:RBV")).isZero();
        assertThat(valid("gain")).isEqualTo(1.5);
    }

    @Test
    void aNameDoesNotPairWhatTheCommandsShowToBeAnotherParameter() throws IOException {
        start(
                "set { out \"PAR \\$1 %f\"; } get { out \"PAR? \\$1\"; in \"%f\"; }",
                out("limit", "set(7)"), in("limit_RBV", "get(7)"), out("flux", "set(8)"), in("flux_RBV", "get(9)"));
        assertThat(console.toString()).contains("with a read-back: 1 of 2", "without one: flux");
    }

    @Test
    void severalValuesKeepTheirPlacesOnTheChannelThatARecordChooses() throws IOException {
        start(
                """
                setI { out "PID %(loop)d,%(p)f,%f"; }
                getP { out "PID? %(loop)d"; in "%f,%*f"; }
                hearI { in "%*f,%f"; }
                """,
                "record(longout, loop) { field(VAL, 1) }",
                out("setI", "setI"),
                in("p", "getP"),
                listener("i", "hearI"));
        ioc.put("p", 7);
        ioc.put("setI", 20);
        ioc.put("loop", 2);
        ioc.put("setI", 30);
        scan();
        assertThat(valid("i")).isEqualTo(30);
        ioc.put("loop", 1);
        scan();
        assertThat(valid("p")).isEqualTo(7);
        assertThat(valid("i")).isEqualTo(20);
    }

    @Test
    void aWordComesBackAsTheWordOrAsItsNumber() throws IOException {
        start(
                """
                setMode { out "MODE %{LOW|HIGH}"; } getMode { out "MODE?"; in "%{OFF|HIGH|MID|LOW}"; }
                setOut { out "OUTP %s"; } getOut { out "OUTP?"; in "%d"; }
                """,
                out("longout", "mode", "setMode", ""),
                in("longin", "modeIs", "getMode", ""),
                out("bo", "on", "setOut", "field(ZNAM, Off) field(ONAM, On)"),
                in("bi", "isOn", "getOut", ""));
        ioc.put("mode", 0);
        ioc.put("on", 1);
        scan();
        assertThat(valid("modeIs")).isEqualTo(3);
        assertThat(valid("isOn")).isEqualTo(1);
    }

    @Test
    void anyOtherInputKeepsWhatIsPutToItsValOrRval() throws IOException {
        start(
                "get { out \"\\$1\"; in \"%d\"; } word { out \"W\"; in \"%s\"; }",
                in("t", "get(T)"),
                in("ai", "counts", "get(C)", "field(LINR, SLOPE) field(ESLO, 0.5)"),
                in("bi", "door", "get(D)", ""),
                in("mbbi", "range", "get(R)", "field(ZRVL, 10) field(ONVL, 50) field(TWVL, 500) field(UNSV, INVALID)"),
                in("mbbi", "state", "word", "field(ZRST, IDLE) field(ONST, RUN)"));
        scan();
        assertThat(ioc.get("range.RVAL").asDouble()).isEqualTo(10);
        ioc.put("t", 21);
        ioc.put("counts.RVAL", 30);
        ioc.put("door", 1);
        ioc.put("range.RVAL", 500);
        ioc.put("state", "RUN");
        scan();
        scan();
        assertThat(new double[] {valid("t"), valid("counts"), valid("door"), valid("range"), valid("state")})
                .containsExactly(21, 15, 1, 2, 1);
    }

    @Test
    void anInstrumentSpeaksToThoseWhoOnlyListen() throws IOException {
        start(
                """
                weight { in "W %f g"; } alarm { in "LIMIT %f"; } limit { out "LIMIT %f"; } again { out "N?"; in "N=%f"; }
                """,
                in("weight", "weight"), listener("heard", "alarm"), out("limit", "limit"), listener("again", "again"));
        scan();
        assertThat(valid("weight") + valid("heard") + valid("again")).isZero();
        ioc.put("limit", 4);
        assertThat(valid("heard")).isEqualTo(4);
    }

    @Test
    void messagesWithoutATerminatorStayApart() throws IOException {
        start("InTerminator = \"\"; hear { in \"\\$1=%f;\"; }", listener("a", "hear(A)"), listener("b", "hear(B)"));
        scan();
        assertThat(valid("a") + valid("b")).isZero();
    }

    @Test
    void aReplyThatGoesToTheReadBackGivesWhatWasSet() throws IOException {
        start(
                "set { out \"u %d\"; in \"%*[a-z] %(zero_RBV)d\"; }",
                out("longout", "zero", "set", ""), "record(longin, zero_RBV)");
        ioc.put("zero", 12);
        assertThat(valid("zero_RBV")).isEqualTo(12);
    }

    @Test
    void theReportNamesTheRecordsThatReadASetPointBack() throws IOException {
        start(
                "set { out \"T %f\"; } get { out \"T?\"; in \"%(HOPR)f\"; } other { out \"U %f\"; }",
                out("a", "set"), out("b", "other"), in("x", "get"));
        ioc.ioc().shell().execute("streamReportRecord");
        assertThat(console.toString().lines()).containsSubsequence("    read back by x", "    read back by nothing");
    }

    @Test
    void anOutputThatStartsWithAValueIsReadBackWithIt() throws IOException {
        start(
                "get { out \"T?\"; in \"%f\"; } set { out \"T %f\"; @init { get; } }",
                out("ao", "a", "set", "field(VAL, 5)"), in("x", "get"));
        scan();
        assertThat(valid("a")).isEqualTo(5);
        assertThat(valid("x")).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({"Dead, COMM", "Silent, TIMEOUT", "Garbled, CALC"})
    void aFaultMakesTheRecordsInvalidUntilItEnds(String fault, String status) throws IOException {
        start(SET_AND_GET, out("a", "set"), in("x", "get"), in("ai", "heard", "get", "field(SCAN, \"I/O Intr\")"));
        ioc.put("a", 35.126);
        ioc.put("SIM:L0:FAULT", fault);
        ioc.advance(Duration.ofSeconds(10));
        assertThat(ioc.get("x.STAT").asString()).isEqualTo(status);
        ioc.ioc().shell().execute("portFault L0 none");
        ioc.advance(Duration.ofSeconds(10));
        assertThat(ioc.get("SIM:L0:FAULT").asString()).isEqualTo("None");
        assertThat(valid("x")).isEqualTo(35.13);
        assertThat(valid("heard")).isEqualTo(35.13);
    }

    @Test
    void aSlowPortAnswersAfterItsDelay() throws IOException {
        start(SET_AND_GET, out("a", "set"), in("x", "get"));
        ioc.put("SIM:L0:DELAY", 0.8);
        ioc.put("SIM:L0:FAULT", "Slow");
        ioc.put("a", 2);
        ioc.advance(Duration.ofMillis(1700));
        assertThat(ioc.get("x").asDouble()).isZero();
        ioc.advance(Duration.ofMillis(200));
        assertThat(valid("x")).isEqualTo(2);
    }

    @Test
    void aPortThatWasTooSlowRecoversOnceItsLateRepliesHaveCome() throws IOException {
        start(SET_AND_GET, out("a", "set"), in("x", "get"));
        ioc.put("a", 2);
        ioc.ioc().shell().execute("portFault L0 slow 5");
        ioc.advance(Duration.ofSeconds(3));
        assertThat(ioc.get("x.STAT").asString()).isEqualTo("TIMEOUT");
        ioc.advance(Duration.ofSeconds(3));
        ioc.put("SIM:L0:FAULT", "None");
        ioc.advance(Duration.ofSeconds(30));
        assertThat(valid("x")).isEqualTo(2);
    }

    @Test
    void theSummaryNamesWhatHasAStandInAndSkippedLinesAreEchoed() throws IOException {
        start(
                SET_AND_GET,
                out("a", "set"),
                in("x", "get"),
                "record(ai, y) { field(DTYP, stream) field(INP, \"@a.proto get GPIB\") field(PINI, YES) }",
                "record(scalcout, s) { field(DTYP, stream) field(OUT, \"@gone.proto put L0\") }",
                "record(scalcout, c) { field(DTYP, Card) field(OUT, \"@1\") }",
                "record(ai, z) { field(DTYP, asynInt32) field(INP, \"@asyn(ADC)V\") }");
        assertThat(valid("y")).isZero();
        assertThat(console.toString().lines())
                .contains(
                        "siteCommand $(X)",
                        "LATER=yes",
                        "  simulated device support: Card, asynInt32, stream",
                        "  simulated ports, by the PVs for their faults: SIM:GPIB:FAULT, SIM:L0:FAULT",
                        "  stream set-points with a read-back: 1 of 1");
    }
}

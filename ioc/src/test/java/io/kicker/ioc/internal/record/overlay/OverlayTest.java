package io.kicker.ioc.internal.record.overlay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.SimulatedIoc;
import io.kicker.ioc.fault.LoadException;
import io.kicker.pvdata.Array;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlayTest {
    private static final String RECORDS = """
            record(ao, set) { field(DTYP, site) field(OUT, "@1") }
            record(ai, temp) { field(DTYP, site) field(INP, "@2") field(SCAN, "1 second") }
            record(longin, counts) { field(DTYP, site) field(INP, "@3") field(SCAN, "I/O Intr") }
            record(bi, on) { field(DTYP, site) field(INP, "@4") field(ZNAM, Off) field(ONAM, On) }
            record(stringin, text) { field(DTYP, site) field(INP, "@5") field(SCAN, "1 second") }
            record(waveform, trace) { field(DTYP, site) field(INP, "@6") field(FTVL, DOUBLE) field(NELM, 4) }
            record(ai, soft) {}
            record(ai, linked) { field(INP, temp) }
            record(motor, m) { field(VELO, 1) }
            record(scaler, s) {}
            """;

    @RegisterExtension
    final SimulatedIoc ioc = new SimulatedIoc();

    private static IocBuilder with(String... overlay) {
        return Ioc.builder().overlayText(String.join("\n", overlay), Map.of()).loadText(RECORDS);
    }

    private static String tag(String record, String keys) {
        return "record(\"*\", %s) { info(sim:VAL, {%s}) }".formatted(record, keys);
    }

    @Test
    void aReadBackShowsItsSetPointAtItsOwnNextScan() {
        ioc.start(with(tag("temp", "follow: \"set\"")));
        ioc.advance(0.5);
        ioc.put("set", 7.5);
        assertThat(ioc.number("temp")).isZero();
        ioc.advance(1);
        assertThat(ioc.number("temp")).isEqualTo(7.5);
        assertThat(ioc.messages()).contains("  set by the overlay: temp");
    }

    @Test
    void firstValuesSuitTheirFieldsAndGiveWayToAPut() {
        ioc.start(with(
                tag("temp", "first: 4.2"),
                tag("on", "first: \"On\""),
                tag("text", "first: 336"),
                tag("trace", "first: [1, 2.5]")));
        ioc.advance(1);
        assertThat(List.of(ioc.value("temp"), ioc.number("on"), ioc.value("text"), ioc.value("trace")))
                .containsExactly(4.2, 1.0, "336", Array.ofDoubles(1, 2.5));
        ioc.put("temp", 5);
        ioc.advance(1);
        assertThat(ioc.number("temp")).isEqualTo(5);
    }

    @Test
    void aLaggingReadingWaitsForItsSetPointAndThenApproachesItExponentially() {
        ioc.start(with(tag("soft", "follow: \"set\", lag: 10, first: 300")));
        ioc.advance(5);
        assertThat(ioc.number("soft")).isEqualTo(300);
        ioc.put("set", 200);
        ioc.advance(10);
        double afterOne = 200 + 100 / Math.E;
        assertThat(ioc.number("soft")).isCloseTo(afterOne, within(1e-9));
        ioc.put("set", 400);
        ioc.advance(20);
        assertThat(ioc.number("soft")).isCloseTo(400 + (afterOne - 400) * Math.exp(-2), within(1e-9));
        ioc.advance(130);
        assertThat(ioc.number("soft")).isEqualTo(400);
    }

    @Test
    void noiseHasTheGivenDeviationAroundAFirstValue() {
        ioc.start(with(tag("soft", "first: 50, noise: 2")));
        List<Object> heard = ioc.monitor("soft");
        ioc.advance(200);
        assertThat(heard).hasSize(2001);
        double mean = heard.stream().mapToDouble(Double.class::cast).average().orElseThrow();
        double variance = heard.stream()
                .mapToDouble(value -> Math.pow((Double) value - 50, 2))
                .average()
                .orElseThrow();
        assertThat(mean).isCloseTo(50, within(0.2));
        assertThat(Math.sqrt(variance)).isCloseTo(2, within(0.15));
    }

    @Test
    void anInterruptInputAndAScalersChannelFollowAMotor() {
        ioc.start(with(
                tag("counts", "follow: [\"m.RBV\", \"set\"], expr: \"A*B\""),
                "record(\"*\", s) { info(sim:HZ2, {follow: \"m.RBV\", expr: \"100*A\"}) }"));
        ioc.put("set", 1.9);
        ioc.put("m", 3);
        ioc.advance(10);
        ioc.eventually(() -> ioc.number("counts") == 6);
        ioc.put("s.CNT", 1);
        ioc.advance(2);
        assertThat(ioc.number("s.S2")).isEqualTo(300);
    }

    @Test
    void textFollowsALabelAndFieldsThatFollowEachOtherComeToRest() {
        ioc.start(with(tag("text", "follow: \"on\""), tag("set", "follow: \"soft\""), tag("soft", "follow: \"set\"")));
        ioc.put("on", 1);
        ioc.put("soft", 3);
        ioc.advance(1);
        assertThat(ioc.value("text")).isEqualTo("On");
        assertThat(ioc.number("set")).isEqualTo(3);
    }

    @Test
    void aRealIocIgnoresTheTags() {
        ioc.startAsItIs(Ioc.builder().loadText("record(ao, a) { info(sim:VAL, {first: 9}) }"));
        assertThat(ioc.number("a")).isZero();
    }

    @Test
    void aFileIsFoundBeforeTheScriptsCdAndHasItsVariables(@TempDir Path folder) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("db")).resolve("a.db"), "record(ai, X:a) {}");
        Files.writeString(folder.resolve("st.cmd"), "epicsEnvSet P X:\ncd db\ndbLoadRecords a.db\niocInit\n");
        Files.writeString(folder.resolve("overlay.db"), tag("\"$(P)a\"", "first: $(N)"));
        ioc.start(Ioc.builder().directory(folder).script(Path.of("st.cmd")).overlay(Path.of("overlay.db"), "N=3"));
        assertThat(ioc.number("X:a")).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            temp   ~ sim:VAL  ~ {folow: "set"}                 ~ did you mean follow?
            temp   ~ sim:VAL  ~ {follow: "sett"}               ~ no record sett to follow (did you mean set?)
            temp   ~ sim:VAL  ~ {follow: "m.RVB"}              ~ m has no field RVB
            temp   ~ sim:VAL  ~ {follow: "set CP"}             ~ name alone
            temp   ~ sim:VAL  ~ {follow: "temp"}               ~ cannot follow itself
            temp   ~ sim:VAL  ~ {follow: ["set", "m"]}         ~ several PVs need an expr
            temp   ~ sim:VAL  ~ {follow: "set", expr: "A+B"}   ~ expr uses B, but follow names 1 PV
            temp   ~ sim:VAL  ~ {follow: "set", expr: "A+"}    ~ an operand is expected
            temp   ~ sim:VAL  ~ {follow: "set", lag: -1}       ~ lag takes a number that is 0 or more, not -1
            temp   ~ sim:VAL  ~ {follow: "set", noise: "2%"}   ~ noise takes a number
            temp   ~ sim:VAL  ~ {follow: "set", follow: "m"}   ~ follow is given twice
            temp   ~ sim:VAL  ~ {follow: "text", lag: 1}       ~ text is text or an array
            temp   ~ sim:VAL  ~ {lag: 1}                       ~ need follow, expr or first
            temp   ~ sim:VAL  ~ {first: "warm"}                ~ first does not suit the field
            temp   ~ sim:VAL  ~ {first: [1, 2]}                ~ one number or text
            temp   ~ sim:VAL  ~ {}                             ~ it takes an object
            temp   ~ sim:VAL  ~ "set"                          ~ it takes an object
            temp   ~ SIM:vall ~ {first: 1}                     ~ did you mean VAL?
            on     ~ sim:VAL  ~ {first: "Open"}                ~ first does not suit the field
            m      ~ sim:RBV  ~ {first: 1}                     ~ RBV is read-only
            linked ~ sim:VAL  ~ {first: 1}                     ~ the record reads temp
            """)
    void aMistakeIsNamedWithItsLine(String record, String tag, String value, String cause) throws IOException {
        var nowhere = new PrintWriter(Writer.nullWriter());
        IocBuilder builder = with("", "record(\"*\", %s) { info(%s, %s) }".formatted(record, tag, value));
        assertThat(builder.console(nowhere, nowhere).check()).anySatisfy(fault -> {
            assertThat(fault.cause()).startsWith(tag + " of " + record).contains(cause);
            assertThat(fault.location().line()).isEqualTo(value.startsWith("{") ? 2 : 0);
        });
        assertThatThrownBy(() -> ioc.start(builder))
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(cause);
    }
}

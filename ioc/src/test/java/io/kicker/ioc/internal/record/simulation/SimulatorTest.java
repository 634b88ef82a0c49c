package io.kicker.ioc.internal.record.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.SimulatedIoc;
import io.kicker.ioc.fault.Fault;
import io.kicker.network.Network;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatorTest {
    @RegisterExtension
    final SimulatedIoc ioc = new SimulatedIoc();

    @Test
    void anInputFollowsTheOutputAtItsAddress() {
        ioc.start("""
                record(ao, set) { field(DTYP, asynFloat64) field(OUT, "@asyn(PS, 0, 1.5)CURRENT") }
                record(ai, told) { field(DTYP, asynFloat64) field(INP, "@asyn(PS) CURRENT") field(SCAN, "I/O Intr") }
                record(longin, polled) { field(DTYP, asynInt32) field(INP, "@asyn(PS,0)CURRENT") field(SCAN, "1 second") }
                record(ai, other) { field(DTYP, asynFloat64) field(INP, "@asyn(PS,1)CURRENT") field(SCAN, "1 second") }
                """);
        ioc.put("set", 12.5);
        assertThat(ioc.alarm("set").severity()).isEqualTo(Severity.NO_ALARM);
        ioc.eventually(() -> ioc.number("told") == 12.5);
        ioc.advance(1);
        assertThat(ioc.number("polled")).isEqualTo(12);
        assertThat(ioc.number("other")).isZero();
    }

    @Test
    void anInputHoldsWhatAClientWritesUntilItsOutputIsWritten() {
        ioc.start("""
                record(stringout, set) { field(DTYP, Card) field(OUT, "#C0 S1 @") }
                record(stringin, read) { field(DTYP, Card) field(INP, "#C0  S1 @") field(SCAN, "1 second") }
                """);
        ioc.put("set", "on");
        ioc.advance(1);
        ioc.put("read", "tripped");
        ioc.advance(3);
        assertThat(ioc.value("read")).isEqualTo("tripped");
        ioc.put("set", "on");
        ioc.advance(1);
        assertThat(ioc.value("read")).isEqualTo("on");
    }

    @Test
    void anInputThatWaitsForInterruptsHasAFirstValue() {
        ioc.start("record(ai, a) { field(DTYP, Card) field(INP, \"@7\") field(SCAN, \"I/O Intr\") field(VAL, 4) }");
        ioc.eventually(() -> ioc.alarm("a").equals(Alarm.NONE));
        assertThat(ioc.number("a")).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Passive", "I/O Intr", "1 second"})
    void aPutToRvalIsConvertedAndALaterPutToValStays(String scan) {
        ioc.start("""
                record(ai, a) { field(DTYP, Card) field(INP, "@7") field(SCAN, "%s") field(LINR, SLOPE) field(ESLO, 0.5) }
                """.formatted(scan));
        ioc.put("a.RVAL", 30);
        ioc.advance(1);
        ioc.eventually(() -> ioc.number("a") == 15);
        ioc.put("a", 2);
        ioc.advance(1);
        assertThat(ioc.number("a")).isEqualTo(2);
    }

    @Test
    void recordsWithoutAnAddressShareNothingAndOneWithAPvIsSoft() {
        ioc.start("""
                record(ao, set) { field(DTYP, Site) }
                record(ai, apart) { field(DTYP, Site) field(SCAN, "1 second") }
                record(ai, linked) { field(DTYP, Site) field(INP, set) field(SCAN, "1 second") }
                """);
        ioc.put("set", 3);
        ioc.advance(1);
        assertThat(ioc.number("apart")).isZero();
        assertThat(ioc.number("linked")).isEqualTo(3);
    }

    @Test
    void anUnknownTypeIsServedWithItsFields() {
        ioc.start("""
                record(epid, first) { field(DESC, Heater) field(FLNK, count) }
                record(epid, second) { field(KP, 0.25) field(PORT, L0) field(ID, 007) }
                record(calc, count) { field(CALC, "VAL+1") field(INPA, second.KP) }
                """);
        assertThat(ioc.value("first.RTYP")).isEqualTo("epid");
        assertThat(ioc.value("first.KP")).isEqualTo("");
        assertThat(ioc.value("second.PORT")).isEqualTo("L0");
        assertThat(ioc.value("second.ID")).isEqualTo("007");
        ioc.put("second.KP", 0.5);
        var heard = ioc.monitor("first");
        ioc.put("first", 4);
        assertThat(heard).containsExactly(0.0, 4.0);
        assertThat(ioc.number("count.A")).isEqualTo(0.5);
    }

    @Test
    void aSkippedRoutineWritesNothingAndASitesRateIsKept() {
        ioc.start("""
                record(aSub, fit) { field(SNAM, fitPeak) field(OUTA, result) field(FLNK, count) field(SCAN, ".05 second") }
                record(ao, result) { field(VAL, 7) }
                record(calc, count) { field(CALC, "VAL+1") }
                """);
        ioc.advance(1);
        assertThat(ioc.number("count")).isEqualTo(20);
        assertThat(ioc.number("result")).isEqualTo(7);
    }

    @Test
    void oneSummaryCoversTheWholeScript(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.db"), """
                record(ai, a) { field(DTYP, stream) field(INP, "@x.proto get L0") field(LINR, siteProbe) }
                record(bo, b) { field(DTYP, stream) field(SCAN, "3 second") }
                record(motor, m) {}
                record(sscan, s) { field(DTYP, Scanner) }
                record(sub, r) { field(SNAM, reboot) }
                """);
        Path script = Files.writeString(folder.resolve("st.cmd"), """
                drvAsynIPPortConfigure("L0", "$(HOST)")
                dbLoadRecords("%s")
                iocInit
                seq ramp
                """.formatted(folder.resolve("a.db")));
        ioc.start(Ioc.builder().script(script));
        assertThat(ioc.messages())
                .containsExactly(
                        "Simulation of 5 records, apart from real IOCs. Nothing is saved",
                        "  simulated device support: stream (2)",
                        "  simulated record types: motor",
                        "  simulated scan rates: 3 second",
                        "  inert record types: sscan",
                        "  inert routines: reboot",
                        "  inert breakpoint tables: siteProbe",
                        "  inert shell commands: drvAsynIPPortConfigure, seq");
    }

    @Test
    void anUnsuitableSettingIsPassedOverOnlyInATypeFromOutsideBase() throws IOException {
        ioc.start("record(motor, m) { field(DIR, Up) field(VELO, 3) } record(swait, w) { field(SIMM, NO) }");
        assertThat(ioc.number("m.VELO")).isEqualTo(3);
        assertThat(ioc.messages()).contains("  inert settings, which do not suit their fields: m.DIR, w.SIMM");
        assertThat(Ioc.builder()
                        .loadText("record(ao, a) { field(DRVH, Up) }")
                        .simulate()
                        .check())
                .hasSize(1);
    }

    @Test
    void anInertTypeHasTheFieldsThatItsDefinitionDeclares() {
        ioc.start("""
                menu(loopMODE) { choice(loopOff, "Off") choice(loopOn, "On") }
                recordtype(loop) {
                    %#include "loop.h"
                    field(DESC, DBF_STRING) { size(41) }
                    field(VAL, DBF_LONG) { prompt("Set point") pp(TRUE) }
                    field(KP, DBF_DOUBLE) { initial("0.5") }
                    field(MODE, DBF_MENU) { menu(loopMODE) initial("On") }
                    field(TAG, DBF_STRING) { size(8) }
                    field(INP, DBF_INLINK) {}
                    field(RPVT, DBF_NOACCESS) { extra("void *rpvt") }
                }
                record(loop, a) { field(TAG, 12) field(MODE, Auto) field(OWN, 3) }
                """);
        assertThat(Stream.of("VAL", "KP", "TAG", "INP", "OWN").map(field -> ioc.value("a." + field)))
                .containsExactly(0, 0.5, "12", "", 3.0);
        assertThat(ioc.number("a.MODE")).isEqualTo(1);
        ioc.put("a.MODE", "Off");
        assertThat(ioc.number("a.MODE")).isZero();
        assertThat(ioc.messages()).contains("  inert settings, which do not suit their fields: a.MODE");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "record(ai, a) { field(DTYP, siteCard) field(PINI, YES) }",
                "record(sscan, a) {}",
                "record(motor, a) {}",
                "record(sub, a) { field(SNAM, reboot) }",
                "record(ai, a) { field(LINR, siteProbe) }",
                "record(ai, a) { field(SCAN, \"3 second\") }"
            })
    void withoutTheFlagItIsAnErrorThatSuggestsIt(String database) throws IOException {
        assertThat(Ioc.builder().loadText(database).check())
                .extracting(Fault::cause)
                .singleElement()
                .asString()
                .contains("--simulate");
        assertThat(Ioc.builder().loadText(database).simulate().check()).isEmpty();
    }

    @Test
    void isOnLoopbackUnlessGivenANetwork() throws IOException {
        try (Ioc usual = Ioc.builder().simulate().prepare();
                Ioc told = Ioc.builder().network(Network.site()).simulate().prepare()) {
            assertThat(usual.network().isLocal()).isTrue();
            assertThat(told.network().isLocal()).isFalse();
        }
    }
}

package io.kicker.ioc.internal.record.database;

import static io.kicker.pvdata.ScalarType.INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Base 7.0.10 gets wrong, as docs/differences.md lists it. */
class CorrectionsTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    private void put(String name, Object value) {
        rig.put(name, value).join();
    }

    private Severity severityAfter(int state) {
        rig.advance(1);
        put("r", state);
        return rig.alarm("r").severity();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bi", "bo", "mbbi", "mbbo"})
    void aChangeOfStateAlarmsOnce(String type) {
        rig.start("record(" + type + ", r) { field(COSV, MAJOR) }");
        assertThat(Stream.of(0, 1, 1, 0, 0).map(state -> severityAfter(state).code()))
                .containsExactly(0, 2, 0, 2, 0);
    }

    @ParameterizedTest
    @CsvSource({"bi, OSV", "mbbi, ONSV"})
    void aftcHoldsBackTheAlarmOfAStateUntilItHasLasted(String type, String severity) {
        rig.start("record(" + type + ", r) { field(AFTC, 3) field(" + severity + ", MINOR) }");
        assertThat(Stream.of(0, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0, 0)
                        .map(state -> severityAfter(state).code()))
                .containsExactly(0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0);
    }

    @Test
    void aMessageCrossesAnMssOutputLinkAndEndsWithItsAlarm() {
        rig.start("""
                record(ao, relay) { field(OMSL, closed_loop) field(DOL, nowhere) field(OUT, "sink PP MSS") }
                record(ao, sink) {}
                """);
        put("relay.PROC", 1);
        put("relay.PROC", 1);
        assertThat(rig.alarm("sink")).isEqualTo(new Alarm(Severity.INVALID, Condition.LINK, "field DOL"));
        put("sink", 1);
        assertThat(rig.alarm("sink")).isEqualTo(Alarm.NONE);
        put("relay.DISA", 1);
        put("relay.PROC", 1);
        assertThat(rig.get("relay.AMSG").value()).isEqualTo("");
    }

    @Test
    void calcoutShowsWhatANewLinkLeadsToAndTakesANewConstant() {
        rig.start("record(ao, x) {} record(calcout, c) { field(CALC, A) }");
        assertThat(Stream.of("x", "absent", "6").map(link -> {
                    put("c.INPA", link);
                    put("c.OUT", link);
                    return List.of(rig.number("c.INAV"), rig.number("c.OUTV"));
                }))
                .containsExactly(List.of(2.0, 2.0), List.of(0.0, 0.0), List.of(3.0, 3.0));
        put("c.PROC", 1);
        assertThat(rig.number("c")).isEqualTo(6);
    }

    @Test
    void anAaoWhoseDolFailsAlarmsAndWritesNothing() {
        rig.start("""
                record(aao, r) { field(FTVL, LONG) field(OMSL, closed_loop) field(DOL, nowhere) field(OUT, sink) }
                record(ao, sink) { field(VAL, 5) }
                """);
        put("r", 1);
        assertThat(rig.alarm("r")).isEqualTo(new Alarm(Severity.INVALID, Condition.LINK, "field DOL"));
        assertThat(rig.number("sink")).isEqualTo(5);
    }

    @Test
    void anUndefinedLsoAlarmsByItsUdfs() {
        rig.start("record(lso, r) { field(UDFS, MINOR) }");
        put("r.PROC", 1);
        assertThat(rig.alarm("r").severity()).isEqualTo(Severity.MINOR);
    }

    @Test
    void aSeqDelayIsShownFromZeroToTen() {
        rig.start("record(seq, r) {}");
        var address = rig.channel("r.DLY0").address();
        assertThat(address.record()
                        .present(address.field())
                        .toMetadata("", true, 0, List.of(), false)
                        .display())
                .isEqualTo(new Range(0, 10));
    }

    @Test
    void aLengthThatNoProcessingFollowsIsPostedAllTheSame() {
        rig.start("record(waveform, r) { field(NELM, 3) field(SCAN, Event) }");
        List<Double> heard = new ArrayList<>();
        rig.channel("r.NORD").monitor(Events.VALUE, Request.DEFAULT, update -> heard.add(update.getDouble()));
        put("r", "a");
        assertThat(heard).containsExactly(0.0, 1.0);
    }

    @Test
    void linearSpreadsEgulToEgufOverTheCountsOfTheDevice() {
        rig.database.addDevice("Adc", link -> new Device() {
            @Override
            public void read(Sample into) {
                into.setInteger(INT, 1024);
            }

            @Override
            public boolean isRaw() {
                return true;
            }

            @Override
            public Range rawRange() {
                return new Range(-2048, 2048);
            }

            @Override
            public boolean neverBlocks() {
                return true;
            }
        });
        rig.start("record(ai, r) { field(DTYP, Adc) field(LINR, LINEAR) field(EGUL, -10) field(EGUF, 10) }");
        put("r.PROC", 1);
        assertThat(rig.number("r")).isEqualTo(5);
        put("r.EGUF", 30);
        assertThat(rig.number("r")).isEqualTo(20);
    }
}

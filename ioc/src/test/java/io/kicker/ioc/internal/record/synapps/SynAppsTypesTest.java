package io.kicker.ioc.internal.record.synapps;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.SimulatedIoc;
import io.kicker.ioc.fault.Fault;
import io.kicker.pvdata.Condition;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SynAppsTypesTest {
    private static final String COUNTER = "record(calc, count) { field(CALC, \"VAL+1\") }\n";

    @RegisterExtension
    final SimulatedIoc ioc = new SimulatedIoc();

    @Test
    void busyCompletesAPutWhenItIsCleared() {
        ioc.start(COUNTER + """
                record(busy, acquire) { field(FLNK, count) }
                record(bo, begin) { field(OUT, "acquire PP") }
                """);
        var done = ioc.putWithCompletion("begin", 1);
        assertThat(done).isNotDone();
        assertThat(ioc.number("count")).isZero();
        ioc.put("acquire", "Done");
        assertThat(done).isCompleted();
        assertThat(ioc.number("count")).isEqualTo(1);
    }

    @Test
    void busyClearsItselfAfterHigh() {
        ioc.start("record(busy, acquire) { field(HIGH, 2) }");
        var done = ioc.putWithCompletion("acquire", "Busy");
        ioc.advance(1.9);
        assertThat(done).isNotDone();
        ioc.advance(0.1);
        assertThat(done).isCompleted();
    }

    @Test
    void scalcoutWritesWhatSuitsEachTarget() {
        ioc.start("""
                record(stringin, name) { field(VAL, "2.5") }
                record(scalcout, toText) {
                    field(INAA, name) field(INPA, 3) field(CALC, "AA+$P(' x%d',A)") field(OUT, "text PP") field(FLNK, toNumber)
                }
                record(scalcout, toNumber) { field(INAA, text) field(CALC, AA) field(OUT, "number PP") field(FLNK, toBytes) }
                record(scalcout, toBytes) { field(CALC, "'On'") field(OUT, "bytes PP") field(FLNK, toState) }
                record(scalcout, toState) { field(INAA, bytes) field(CALC, AA) field(OUT, "state PP") }
                record(stringout, text) {}
                record(ao, number) {}
                record(waveform, bytes) { field(FTVL, CHAR) field(NELM, 100) }
                record(bo, state) { field(ZNAM, Off) field(ONAM, On) }
                """);
        var heard = ioc.monitor("toText.SVAL");
        ioc.put("toText.PROC", 1);
        assertThat(ioc.value("text")).isEqualTo("2.5 x3");
        assertThat(ioc.number("number")).isEqualTo(2.5);
        assertThat(ioc.number("state")).isEqualTo(1);
        assertThat(heard).containsExactly("", "2.5 x3");
    }

    @Test
    void scalcoutWritesOcalAfterItsDelayWhenItsConditionHolds() {
        ioc.start("""
                record(scalcout, s) {
                    field(CALC, "AA=='go'") field(OOPT, "Transition To Non-zero") field(ODLY, 1) field(OEVT, 5)
                    field(DOPT, "Use OCAL") field(OCAL, "AA+'!'") field(OUT, text)
                }
                record(stringout, text) {}
                record(calc, events) { field(SCAN, Event) field(EVNT, 5) field(CALC, "VAL+1") }
                """);
        ioc.put("s.AA", "stay");
        ioc.put("s.AA", "go");
        assertThat(ioc.value("text")).isEqualTo("");
        ioc.advance(1);
        assertThat(ioc.value("text")).isEqualTo("go!");
        ioc.put("s.AA", "go");
        ioc.advance(1);
        assertThat(ioc.number("events")).isEqualTo(1);
    }

    @Test
    void scalcoutAlarmsWithoutAResult() {
        ioc.start("""
                record(scalcout, s) { field(CALC, "1/A") field(OUT, out) field(IVOA, "Set output to IVOV") field(IVOV, 9) }
                record(ao, out) {}
                """);
        ioc.put("s.A", 0);
        assertThat(ioc.alarm("s").condition()).isEqualTo(Condition.CALC);
        assertThat(ioc.value("s.SVAL")).isEqualTo("***ERROR***");
        assertThat(ioc.number("out")).isEqualTo(9);
        ioc.put("s.CALC", "A+");
        assertThat(ioc.number("s.CLCV")).isEqualTo(-1);
    }

    @Test
    void aFaultyExpressionInAFileIsAnErrorExceptInASimulation() throws IOException {
        String database = "record(scalcout, s) { field(CALC, \"AA+\") }";
        assertThat(Ioc.builder().loadText(database).check())
                .extracting(Fault::cause)
                .containsExactly("s.CALC: an operand is expected at the end of the expression \"AA+\"");
        ioc.start(database);
        assertThat(ioc.number("s.CLCV")).isEqualTo(-1);
    }

    @Test
    void transformConvertsASlitBothWays() {
        ioc.start("""
                record(transform, slit) {
                    field(CLCA, "C-D/2") field(CLCB, "C+D/2") field(CLCC, "($left+B)/2") field(CLCD, "B-A")
                    field(CMTA, "$left: the left edge") field(OUTB, "right PP")
                }
                record(ao, right) {}
                """);
        ioc.put("slit.D", 4);
        assertThat(ioc.number("slit.A")).isEqualTo(-2);
        assertThat(ioc.number("right")).isEqualTo(2);
        var centres = ioc.monitor("slit.C");
        ioc.put("slit.A", 1);
        assertThat(ioc.number("right")).isEqualTo(2);
        assertThat(ioc.number("slit.D")).isEqualTo(1);
        assertThat(centres).containsExactly(0.0, 1.5);
    }

    @Test
    void transformKeepsAValueThatWasWrittenUnlessItAlwaysCalculates() {
        ioc.start("record(transform, t) { field(CLCA, \"A+1\") }");
        ioc.put("t.A", 0);
        assertThat(ioc.number("t.A")).isZero();
        ioc.put("t.COPT", "Always");
        ioc.put("t.A", 0);
        assertThat(ioc.number("t.A")).isEqualTo(1);
    }

    @Test
    void transformCanDoNothingOnAnInvalidInput() {
        ioc.start(COUNTER + """
                record(ai, in) {}
                record(transform, t) { field(INPA, "in MS") field(CLCB, "A*2") field(IVLA, "Do Nothing") field(FLNK, count) }
                """);
        ioc.put("t.PROC", 1);
        assertThat(ioc.number("count")).isZero();
        ioc.put("in", 4);
        ioc.put("t.PROC", 1);
        assertThat(ioc.number("t.B")).isEqualTo(8);
        assertThat(ioc.number("count")).isEqualTo(1);
    }

    private void startSequence() {
        ioc.start(COUNTER + """
                record(sseq, s) {
                    field(STR1, hello) field(LNK1, "text PP")
                    field(DLY2, 1) field(DOL2, 2.5) field(LNK2, "number PP")
                    field(DLYA, 1) field(DOLA, state) field(LNKA, "text PP") field(FLNK, count)
                }
                record(stringout, text) {}
                record(ao, number) {}
                record(bi, state) { field(ZNAM, Shut) }
                """);
    }

    @Test
    void sseqWritesStringsAndNumbersAfterTheirDelays() {
        startSequence();
        var done = ioc.putWithCompletion("s", 1);
        assertThat(ioc.value("text")).isEqualTo("hello");
        assertThat(ioc.number("number")).isZero();
        assertThat(ioc.number("s.BUSY")).isEqualTo(1);
        ioc.advance(1);
        assertThat(ioc.number("number")).isEqualTo(2.5);
        assertThat(done).isNotDone();
        ioc.advance(1);
        assertThat(ioc.value("text")).isEqualTo("Shut");
        assertThat(done).isCompleted();
        assertThat(ioc.number("s.BUSY")).isZero();
    }

    @Test
    void sseqCountsASpecifiedStepFromOne() {
        startSequence();
        ioc.put("s.SELM", "Specified");
        ioc.put("s.SELN", 2);
        ioc.put("s.STR2", "7 mm");
        ioc.put("s", 1);
        ioc.advance(5);
        assertThat(ioc.value("text")).isEqualTo("");
        assertThat(ioc.number("number")).isEqualTo(7);
    }

    @Test
    void anAbortedSseqWritesNoMoreButRunsItsForwardLink() {
        startSequence();
        var done = ioc.putWithCompletion("s", 1);
        ioc.put("s.ABORT", 1);
        assertThat(done).isCompleted();
        ioc.advance(5);
        assertThat(ioc.number("number")).isZero();
        assertThat(ioc.number("count")).isEqualTo(1);
        assertThat(ioc.number("s.ABORT")).isZero();
    }

    @Test
    void swaitReadsThePvsThatItIsToldAtRunTime() {
        ioc.start("""
                record(swait, w) { field(INAN, x) field(INBN, 10) field(CALC, "A+B") }
                record(ao, x) { field(VAL, 1) }
                record(ao, y) { field(VAL, 2) }
                """);
        ioc.put("w.PROC", 1);
        assertThat(ioc.number("w")).isEqualTo(11);
        ioc.put("w.INAN", "y.VAL");
        ioc.put("w.PROC", 1);
        assertThat(ioc.number("w")).isEqualTo(12);
        assertThat(ioc.value("w.INAN")).isEqualTo("y.VAL");
    }
}

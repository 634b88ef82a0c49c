package io.kicker.ioc.internal.record.synapps;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.SimulatedIoc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The types that wait until a write through a CA link has completed, here to a motor. */
class WaitingForWritesTest {
    private static final String TARGETS = """
            record(motor, x) {}
            record(motor, y) {}
            record(ao, after) {}
            """;

    /** What its ramps add to each move of a motor, which makes one unit a second. */
    private static final double RAMPS = 0.2;

    @RegisterExtension
    final SimulatedIoc ioc = new SimulatedIoc();

    private void awaitMoving(String motor) {
        ioc.eventually(() -> ioc.number(motor + ".MOVN") == 1);
    }

    private void startTwoMoves(String firstWait) {
        ioc.start(TARGETS + """
                record(sseq, s) {
                    field(DO1, 2) field(LNK1, "x CA") field(WAIT1, %s)
                    field(DO2, 1) field(LNK2, "y CA") field(WAIT2, Wait)
                    field(DO3, 7) field(LNK3, after)
                }
                """.formatted(firstWait));
        ioc.eventually(() -> ioc.number("s.LNK1V") == 1 && ioc.number("s.LNK2V") == 1);
        ioc.put("s", 1);
        awaitMoving("x");
    }

    @Test
    void sseqWaitsForOneMoveBeforeTheNext() {
        startTwoMoves("Wait");
        assertThat(ioc.number("s.WTG1")).isEqualTo(1);
        ioc.advance(1.9);
        assertThat(ioc.number("y")).isZero();
        ioc.advance(0.1 + RAMPS);
        awaitMoving("y");
        assertThat(ioc.number("after")).isZero();
        ioc.advance(1 + RAMPS);
        ioc.eventually(() -> ioc.number("after") == 7);
    }

    @Test
    void sseqStartsMovesTogetherAndWaitsForBoth() {
        startTwoMoves("After2");
        awaitMoving("y");
        ioc.advance(1 + RAMPS);
        ioc.eventually(() -> ioc.number("s.WTG2") == 0);
        assertThat(ioc.number("after")).isZero();
        ioc.advance(1);
        ioc.eventually(() -> ioc.number("after") == 7);
    }

    @Test
    void onlyASecondAbortGivesUpWaiting() {
        startTwoMoves("Wait");
        ioc.put("s.ABORT", 1);
        assertThat(ioc.number("s.BUSY")).isEqualTo(1);
        ioc.put("s.ABORT", 1);
        ioc.eventually(() -> ioc.number("s.BUSY") == 0);
        ioc.advance(5);
        assertThat(ioc.number("y")).isZero();
        assertThat(ioc.number("after")).isZero();
    }

    @Test
    void scalcoutAndSwaitCompleteWhenTheirOutputsHave() {
        ioc.start(TARGETS + """
                record(scalcout, s) { field(CALC, "'1'") field(OUT, "x CA") field(WAIT, Wait) }
                record(swait, w) { field(CALC, 9) field(OUTN, y) field(DOPT, "Use DOL") field(DOLN, 1) }
                """);
        ioc.eventually(() -> ioc.number("s.OUTV") == 1 && ioc.number("w.OUTV") == 0);
        var first = ioc.putWithCompletion("s.PROC", 1);
        var second = ioc.putWithCompletion("w.PROC", 1);
        awaitMoving("x");
        awaitMoving("y");
        assertThat(first).isNotDone();
        assertThat(second).isNotDone();
        ioc.advance(1 + RAMPS);
        ioc.eventually(() -> first.isDone() && second.isDone());
    }

    @Test
    void swaitFollowsItsInputsWhileItIsOnInterrupt() {
        ioc.start(TARGETS + "record(swait, w) { field(INAN, after) field(CALC, \"A*2\") field(SCAN, \"I/O Intr\") }");
        ioc.put("after", 3);
        ioc.eventually(() -> ioc.number("w") == 6);
        ioc.put("w.SCAN", "Passive");
        ioc.put("after", 4);
        assertThat(ioc.number("w")).isEqualTo(6);
        ioc.put("w.SCAN", "I/O Intr");
        ioc.eventually(() -> ioc.number("w") == 8);
    }
}

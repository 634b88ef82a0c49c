package io.kicker.ioc.internal.record.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.SimulatedIoc;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ScalerTest {
    @RegisterExtension
    final SimulatedIoc ioc = new SimulatedIoc();

    @BeforeEach
    void start() {
        ioc.start("""
                record(scaler, s) {
                    field(DTYP, "Asyn Scaler") field(OUT, "@asyn(S,0)") field(FREQ, 1e6) field(FLNK, results) field(COUT, shutter)
                }
                record(calc, results) { field(CALC, "VAL+1") }
                record(bo, shutter) {}
                """);
    }

    private Stream<Double> numbers(String... names) {
        return Stream.of(names).map(ioc::number);
    }

    @Test
    void countsForThePresetTimeAfterItsDelayAndThenCompletes() {
        ioc.put("s.TP", 2);
        ioc.put("s.DLY", 1);
        var heard = ioc.changes("s", "CNT", "S2", "VAL");
        var done = ioc.putWithCompletion("s.CNT", 1);
        ioc.advance(2);
        assertThat(numbers("s.S2", "shutter", "results")).containsExactly(2000.0, 1.0, 0.0);
        ioc.put("s.HZ2", 50);
        ioc.advance(0.99);
        assertThat(done).isNotDone();
        ioc.advance(0.01);
        assertThat(done).isCompleted();
        assertThat(numbers("s.S1", "s.T", "shutter", "results")).containsExactly(2e6, 2.0, 0.0, 1.0);
        assertThat(heard).endsWith("S2=2050", "VAL=2", "CNT=0");
    }

    @Test
    void theFirstPresetThatIsReachedEndsTheCount() {
        ioc.put("s.PR3", 750);
        ioc.put("s.CNT", 1);
        ioc.advance(5);
        assertThat(numbers("s.G3", "s.S3", "s.T")).containsExactly(1.0, 750.0, 0.25);
    }

    @Test
    void stopsEarlyWithWhatItHas() {
        var done = ioc.putWithCompletion("s.CNT", 1);
        ioc.advance(0.55);
        ioc.put("s.CNT", 0);
        ioc.advance(5);
        assertThat(done).isCompleted();
        assertThat(ioc.number("s.S2")).isEqualTo(1100);
    }

    @Test
    void countsByItselfButLeavesAUsersResultForAWhile() {
        ioc.put("s.TP1", 0.5);
        ioc.put("s.CONT", "AutoCount");
        ioc.advance(1.2);
        assertThat(numbers("s.S2", "s.CNT")).containsExactly(1000.0, 0.0);
        ioc.put("s.CNT", 1);
        ioc.advance(10);
        assertThat(ioc.number("s.S2")).isEqualTo(2000);
        ioc.advance(2);
        assertThat(ioc.number("s.S2")).isEqualTo(1000);
    }
}

package io.kicker.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SimulationTest {
    @RegisterExtension
    final TestIoc ioc = TestIoc.of("""
            record(motor, m) { field(DTYP, asynMotor) field(OUT, "@asyn(XPS,0)") field(VELO, 2) field(MRES, 0.01) }
            """).withSimulation();

    @Test
    void aMotorMovesOnTheTestsClockUntilTheTestStallsIt() {
        ioc.put("m", 100);
        ioc.advance(Duration.ofSeconds(10));
        ioc.put("m.FAULT", "Stalled");
        ioc.advance(Duration.ofSeconds(10));
        assertThat(ioc.get("m.RBV").asDouble()).isEqualTo(19.8);
        assertThat(ioc.get("m.MISS").asDouble()).isEqualTo(1);
    }
}

package io.kicker.ioc.internal.record.motor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kicker.ioc.SimulatedIoc;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The ramps of ACCL, 0.2 s each, leave a motor 0.1 s behind one at constant speed, and it arrives 0.2 s later. */
class MotorTest {
    @RegisterExtension
    final SimulatedIoc ioc = new SimulatedIoc();

    @BeforeEach
    void start() {
        ioc.start("""
                record(motor, m) {
                    field(DTYP, asynMotor) field(OUT, "@asyn(MC1,0)") field(VELO, 2) field(VMAX, 5) field(MRES, 0.01)
                    field(DHLM, 10) field(DLLM, -10) field(TWV, 0.5) field(FLNK, arrivals) field(RLNK, shadow) field(SITE, own)
                }
                record(calc, arrivals) { field(CALC, "VAL+1") }
                record(ao, shadow) {}
                record(motor, bare) {}
                record(motor, led) { field(OMSL, closed_loop) field(DOL, shadow) }
                """);
    }

    private void assertMovingAt(double position) {
        assertThat(ioc.number("m.RBV")).isCloseTo(position, within(1e-9));
        assertThat(ioc.number("m.DMOV")).isZero();
        assertThat(ioc.number("m.MOVN")).isEqualTo(1);
    }

    private void assertRestingAt(double position) {
        assertThat(ioc.number("m.RBV")).isCloseTo(position, within(1e-9));
        assertThat(ioc.number("m")).isCloseTo(position, within(1e-9));
        assertThat(ioc.number("m.DMOV")).isEqualTo(1);
        assertThat(ioc.number("m.MOVN")).isZero();
    }

    @Test
    void movesAtItsVelocityAndCompletesOnArrival() {
        var flags = ioc.monitor("m.DMOV");
        var positions = ioc.monitor("m.RBV");
        var done = ioc.putWithCompletion("m", 5);
        ioc.advance(0.1);
        assertMovingAt(0.05);
        ioc.advance(0.9);
        assertMovingAt(1.8);
        ioc.advance(1.69);
        assertThat(done).isNotDone();
        ioc.advance(0.01);
        assertThat(done).isCompleted();
        assertRestingAt(5);
        assertThat(ioc.number("m.RRBV")).isEqualTo(500);
        assertThat(ioc.number("shadow")).isEqualTo(5);
        assertThat(ioc.number("arrivals")).isEqualTo(1);
        assertThat(flags).map(Object::toString).containsExactly("1", "0", "1");
        assertThat(positions).hasSize(28);
    }

    @Test
    void stopsWhereItIsAndCompletes() {
        var stops = ioc.monitor("m.STOP");
        var done = ioc.putWithCompletion("m", -8);
        ioc.advance(1.25);
        ioc.put("m.STOP", 1);
        assertThat(done).isNotDone();
        ioc.advance(0.2);
        assertThat(done).isCompleted();
        ioc.advance(5);
        assertRestingAt(-2.5);
        assertThat(stops).map(Object::toString).containsExactly("0", "1", "0");
    }

    @Test
    void refusesATargetBeyondItsLimits() {
        for (double target : new double[] {10.5, -11, Double.NaN}) {
            assertThat(ioc.putWithCompletion("m", target)).isCompleted();
            assertRestingAt(0);
            assertThat(ioc.number("m.LVIO")).isEqualTo(1);
        }
        ioc.put("m", 10);
        assertThat(ioc.number("m.LVIO")).isZero();
    }

    @Test
    void stopsIfALimitMovesInFrontOfItsTargetAndMayThenComeBack() {
        ioc.put("m", 8);
        ioc.advance(2);
        ioc.put("m.HLM", 1);
        ioc.advance(0.2);
        assertRestingAt(4);
        assertThat(ioc.number("m.LVIO")).isEqualTo(1);
        ioc.put("m", 2);
        ioc.advance(1.2);
        assertRestingAt(2);
    }

    @Test
    void turnsRoundForANewTarget() {
        var done = ioc.putWithCompletion("m", 8);
        ioc.advance(1);
        ioc.put("m", 1);
        ioc.advance(0.9);
        assertRestingAt(1);
        assertThat(done).isCompleted();
    }

    @Test
    void signalsAMoveToWhereItIs() {
        var flags = ioc.monitor("m.DMOV");
        assertThat(ioc.putWithCompletion("m", 0)).isCompleted();
        assertThat(flags).map(Object::toString).containsExactly("1", "0", "1");
    }

    @Test
    void takesRelativeDialAndRawTargets() {
        ioc.put("m.TWF", 1);
        ioc.put("m.RLV", 2);
        ioc.advance(10);
        assertRestingAt(2.5);
        ioc.put("m.DVAL", 3);
        ioc.advance(10);
        assertRestingAt(3);
        ioc.put("m.RVAL", -100);
        ioc.advance(10);
        assertRestingAt(-1);
    }

    @Test
    void jogsUntilReleasedOrAtItsLimit() {
        ioc.put("m.JOGF", 1);
        ioc.advance(1);
        assertMovingAt(1.8);
        ioc.put("m.JOGF", 0);
        ioc.advance(0.2);
        assertRestingAt(2);
        ioc.put("m.JOGR", 1);
        ioc.advance(60);
        assertRestingAt(-10);
        assertThat(ioc.number("m.LVIO")).isEqualTo(1);
        assertThat(ioc.number("m.JOGR")).isZero();
    }

    @Test
    void aTargetEndsAJog() {
        ioc.put("m.JOGF", 1);
        ioc.advance(1);
        ioc.put("m", -1);
        ioc.advance(1.9);
        assertRestingAt(-1);
    }

    @Test
    void findsHomeAtTheDialsZero() {
        ioc.put("m", 4);
        ioc.advance(2.2);
        var done = ioc.putWithCompletion("m.HOMR", 1);
        ioc.advance(2.2);
        assertThat(done).isCompleted();
        assertRestingAt(0);
        assertThat(ioc.number("m.ATHM")).isEqualTo(1);
    }

    @Test
    void pausesAndGoesOn() {
        ioc.put("m", 6);
        ioc.advance(1);
        ioc.put("m.SPMG", "Pause");
        ioc.advance(9);
        assertThat(ioc.number("m.RBV")).isEqualTo(2);
        assertThat(ioc.number("m.DMOV")).isZero();
        assertThat(ioc.number("m.MOVN")).isZero();
        ioc.put("m.SPMG", "Go");
        ioc.advance(2.2);
        assertRestingAt(6);
    }

    @Test
    void isCalibratedWithoutMoving() {
        ioc.put("m.DIR", "Neg");
        ioc.put("m.SET", "Set");
        ioc.put("m", 100);
        assertRestingAt(100);
        assertThat(ioc.number("m.OFF")).isEqualTo(100);
        assertThat(ioc.number("m.HLM")).isEqualTo(110);
        ioc.put("m.SUSE", 1);
        ioc.put("m", 104);
        ioc.advance(2.2);
        assertRestingAt(104);
        assertThat(ioc.number("m.DRBV")).isEqualTo(-4);
    }

    @Test
    void keepsItsSpeedBelowTheMaximum() {
        ioc.put("m.VELO", 50);
        assertThat(ioc.number("m.VELO")).isEqualTo(5);
        ioc.put("m.S", 0.5);
        assertThat(ioc.number("m.VELO")).isEqualTo(1);
    }

    @Test
    void withoutSettingsHasNoLimitsAndMovesAUnitASecond() {
        var done = ioc.putWithCompletion("bare", 30);
        ioc.advance(30.1);
        assertThat(done).isNotDone();
        ioc.advance(0.1);
        assertThat(done).isCompleted();
    }

    @Test
    void followsItsLinkInAClosedLoop() {
        ioc.put("shadow", 3);
        ioc.put("led.PROC", 1);
        ioc.advance(3.2);
        assertThat(ioc.number("led.RBV")).isEqualTo(3);
    }

    /** The orders are those that the motor module posts in. */
    @Test
    void postsItsResultsBetweenTheFallAndTheRiseOfDmov() {
        var heard = ioc.changes("m", "DMOV", "RBV", "VAL", "HLM", "LLM", "OFF", "LVIO");
        ioc.put("m", 200);
        assertThat(heard).containsExactly("DMOV=0", "VAL=0", "LVIO=1", "DMOV=1");

        ioc.put("m.SET", "Set");
        heard.clear();
        ioc.put("m", 40);
        assertThat(heard).containsExactly("DMOV=0", "RBV=40", "VAL=40", "HLM=50", "LLM=30", "OFF=40", "DMOV=1");

        heard.clear();
        ioc.put("m.DVAL", 2);
        assertThat(heard).containsExactly("DMOV=0", "HLM=48", "LLM=28", "OFF=38", "DMOV=1");

        ioc.put("m.FOF", 1);
        heard.clear();
        ioc.put("m", 39);
        assertThat(heard).containsExactly("DMOV=0", "RBV=39", "VAL=39", "DMOV=1");
        assertThat(ioc.number("m.DRBV")).isEqualTo(1);
    }

    @Test
    void aTargetThatIsGivenInAPauseIsKeptByGoAndDroppedByStop() {
        ioc.put("m.SPMG", "Pause");
        var done = ioc.putWithCompletion("m", 5);
        ioc.advance(9);
        assertThat(ioc.number("m.DMOV")).isZero();
        ioc.put("m.SPMG", "Move");
        ioc.advance(9);
        assertThat(done).isCompleted();
        assertRestingAt(5);

        ioc.put("m", 1);
        ioc.put("m.SPMG", "Stop");
        assertRestingAt(5);
    }

    @Test
    void endsOnAWholeStepUnlessItHasNoResolution() {
        ioc.put("m", 1.004);
        ioc.put("bare", 0.25);
        ioc.advance(9);
        assertThat(ioc.number("m.RBV")).isEqualTo(1);
        assertThat(ioc.number("m")).isEqualTo(1.004);
        assertThat(ioc.number("bare.RBV")).isEqualTo(0.25);
    }

    @Test
    void takesOutBacklashAndSettles() {
        ioc.put("m.BDST", 0.3);
        ioc.put("m.DLY", 5);
        var positions = ioc.monitor("m.RRBV");
        ioc.put("m", -1);
        ioc.advance(5);
        assertThat(positions).contains(-130).endsWith(-100);
        assertThat(ioc.number("m.DMOV")).isZero();
        ioc.advance(2);
        assertRestingAt(-1);
    }

    @Test
    void aLimitSwitchOnDemandEndsAMoveTowardsItOnly() {
        ioc.put("m.DIR", "Neg");
        ioc.put("m.HLSV", "MAJOR");
        var done = ioc.putWithCompletion("m", 8);
        ioc.advance(1);
        ioc.put("m.FAULT", "High limit");
        assertThat(done).isCompleted();
        assertRestingAt(1.8);
        assertThat(List.of(ioc.number("m.HLS"), ioc.number("m.RLLS"))).containsOnly(1.0);
        assertThat(ioc.alarm("m").condition()).isEqualTo(Condition.HIGH);

        ioc.put("m", 5);
        assertRestingAt(1.8);
        ioc.put("m", 0);
        ioc.advance(2);
        assertRestingAt(0);
    }

    @Test
    void aStalledMotorMissesItsTargetAndAlarmsUntilItIsFreed() {
        ioc.put("m", 8);
        ioc.advance(1);
        ioc.put("m.FAULT", "Stalled");
        assertRestingAt(1.8);
        assertThat(ioc.number("m.MISS")).isEqualTo(1);
        assertThat(ioc.alarm("m").severity()).isEqualTo(Severity.MAJOR);

        ioc.put("m.FAULT", "None");
        ioc.put("m", 3);
        ioc.advance(1);
        assertRestingAt(3);
        assertThat(ioc.alarm("m").severity()).isEqualTo(Severity.NO_ALARM);
    }

    @Test
    void keepsItsAccelerationInStepWithItsSpeed() {
        ioc.put("m.VBAS", 0.1);
        ioc.put("m.VELO", 5);
        assertThat(ioc.number("m.ACCS")).isCloseTo(24.5, within(1e-9));
        ioc.put("m.ACCS", 4.9);
        assertThat(ioc.number("m.ACCL")).isCloseTo(1, within(1e-9));
    }

    @Test
    void arrivesWhateverItWasToldOnTheWay() {
        var random = new Random(1);
        List<String> fields = List.of("VAL", "RLV", "VELO", "VBAS", "ACCL", "BDST", "STOP", "JOGF", "HOMR", "MRES");
        for (int i = 0; i < 500; i++) {
            ioc.put("m." + fields.get(random.nextInt(fields.size())), (random.nextInt(9) - 3) / 2.0);
            ioc.advance(random.nextDouble() / 4);
        }
        ioc.put("m.MRES", 0.01);
        ioc.put("m", 7);
        ioc.advance(200);
        assertRestingAt(7);
    }
}

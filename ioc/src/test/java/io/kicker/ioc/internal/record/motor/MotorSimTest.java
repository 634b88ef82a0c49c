package io.kicker.ioc.internal.record.motor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.SimulatedIoc;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** These IOCs are no simulations. */
class MotorSimTest {
    private static final String MOTOR = "record(motor, m) { field(VELO, 5) field(MRES, 0.01) %s }\n";
    private static final String ON_PORT = MOTOR.formatted("field(DTYP, asynMotor) field(OUT, \"@asyn(sim,1)\")");

    @RegisterExtension
    final SimulatedIoc ioc = new SimulatedIoc();

    @TempDir
    Path folder;

    private IocBuilder builder(String database, String script) throws IOException {
        return Ioc.builder().loadText(database).script(Files.writeString(folder.resolve("st.cmd"), script));
    }

    private double after(String field, double value) {
        var done = ioc.putWithCompletion("m." + field, value);
        ioc.advance(30);
        assertThat(done).isCompleted();
        return ioc.number("m.RBV");
    }

    @Test
    void anAxisMovesBetweenItsSwitchesAndFindsItsHome() throws IOException {
        IocBuilder builder = builder(ON_PORT + """
                record(ao, offset) { field(DTYP, asynFloat64) field(OUT, "@asyn(sim,1)MOTOR_REC_OFFSET") }
                """, """
                motorSimCreateController("sim", 2)
                motorSimConfigAxis("sim", 1, 300, -200, 50, 0)
                """);
        assertThat(builder.check()).isEmpty();
        ioc.startAsItIs(builder);
        assertThat(after("VAL", 9)).isEqualTo(3);
        assertThat(List.of(ioc.number("m"), ioc.number("m.HLS"))).containsExactly(3.0, 1.0);
        assertThat(after("JOGR", 1)).isEqualTo(-2);
        assertThat(List.of(ioc.number("m.HLS"), ioc.number("m.LLS"))).containsExactly(0.0, 1.0);
        assertThat(after("HOMF", 1)).isEqualTo(0.5);
        ioc.put("offset", 1);
        assertThat(ioc.alarm("offset").severity()).isEqualTo(Severity.NO_ALARM);
    }

    @Test
    void theOlderCommandsMakeAPortOfACard() throws IOException {
        ioc.startAsItIs(builder(ON_PORT, """
                motorSimCreate(0, 0, -100, 700, 0, 1, 4, 200)
                drvAsynMotorConfigure("sim", "motorSim", 0, 4)
                """));
        assertThat(ioc.number("m.RBV")).isEqualTo(2);
        assertThat(after("VAL", -9)).isEqualTo(1);
    }

    @Test
    void aMotorOfAnyOtherControllerIsInvalidAndDoesNotSeemToMove() throws IOException {
        IocBuilder builder = builder(ON_PORT, "motorSimCreateController(sim, 1)");
        assertThat(builder.check()).singleElement().asString().contains("is no axis of motorSim");
        ioc.startAsItIs(builder);
        assertThat(ioc.alarm("m").severity()).isEqualTo(Severity.INVALID);
        assertThatThrownBy(() -> ioc.put("m", 1)).hasMessageContaining("no driver for this motor");
        ioc.advance(9);
        assertThat(ioc.number("m.RBV")).isZero();
    }

    @Test
    void faultyCommandsNameTheirCause() throws IOException {
        assertThat(builder("", """
                        motorSimConfigAxis(sim, 0, 1, -1, 0, 0)
                        motorSimCreateController(sim, 2000000000)
                        drvAsynMotorConfigure(xps, motorXPS, 0, 8)
                        """).check())
                .satisfiesExactly(
                        fault -> assertThat(fault.cause()).contains("no axis 0 on sim"),
                        fault -> assertThat(fault.cause()).contains("limit of 1000"),
                        fault -> assertThat(fault.cause()).contains("driver motorXPS"));
    }

    @Test
    void motorUtilCountsTheMovingMotorsAndStopsThem() throws IOException {
        ioc.startAsItIs(builder(ON_PORT + """
                record(bo, P:allstop) record(bi, P:alldone) record(longout, P:moving)
                """, """
                motorSimCreateController(sim, 2)
                iocInit
                motorUtilInit("P:")
                """));
        ioc.put("m", 50);
        ioc.advance(1);
        assertThat(ioc.number("P:moving")).isEqualTo(1);
        ioc.put("P:allstop", 1);
        ioc.advance(1);
        assertThat(ioc.number("m.RBV")).isEqualTo(5);
        assertThat(List.of(ioc.number("P:allstop"), ioc.number("P:alldone"), ioc.number("P:moving")))
                .containsExactly(0.0, 1.0, 0.0);
    }
}

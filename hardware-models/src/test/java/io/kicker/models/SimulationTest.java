package io.kicker.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private final Simulation simulation = new Simulation(7);
    private final List<String> log = new ArrayList<>();

    private Runnable note(String name) {
        return () -> log.add(name + "@" + simulation.now());
    }

    @Test
    void eventsRunInOrderOfTimeAndThenOfScheduling() {
        simulation.after(2, note("c"));
        simulation.after(1, note("a"));
        simulation.after(1, note("b"));
        simulation.after(4, note("late"));
        simulation.advanceTo(3);
        assertThat(log).containsExactly("a@1.0", "b@1.0", "c@2.0");
        assertThat(simulation.now()).isEqualTo(3);
    }

    @Test
    void aResourceServesOneAtATimeAndMetersItsUse() {
        Resource cpu = simulation.resource("cpu");
        cpu.use(1, note("a"));
        cpu.use(2, note("b"));
        simulation.advanceTo(4);
        assertThat(log).containsExactly("a@1.0", "b@3.0");
        assertThat(cpu.meter().busyShare()).isEqualTo(0.75);
        assertThat(cpu.meter().meanQueue()).isEqualTo(0.25);
    }

    @Test
    void aRandomQueueAgreesWithQueueingTheory() {
        Resource server = simulation.resource("server");
        arrive(server);
        simulation.advanceTo(200_000);
        assertThat(server.meter().busyShare()).isCloseTo(0.5, withinPercentage(2));
        assertThat(server.meter().meanQueue()).isCloseTo(0.5 * 0.5 / (1 - 0.5), withinPercentage(5));
    }

    private void arrive(Resource server) {
        server.use(simulation.exponential(0.5), () -> {});
        simulation.after(simulation.exponential(1), () -> arrive(server));
    }

    @Test
    void aRetiredResourceStopsDilutingItsMeter() {
        Resource line = simulation.resource("line");
        simulation.resource("line").retire();
        line.use(1, () -> {});
        simulation.advanceTo(1);
        assertThat(line.meter().busyShare()).isEqualTo(1);
    }

    @Test
    void aFullQueueNamesItsResource() {
        Resource cpu = simulation.resource("cpu");
        for (int i = 0; i <= Resource.MAX_QUEUE; i++) {
            cpu.use(1, () -> {});
        }
        assertThatIllegalStateException().isThrownBy(() -> cpu.use(1, () -> {})).withMessageContaining("for cpu");
    }

    @Test
    void aPoolMakesClaimsWaitInTurn() {
        Pool pool = simulation.pool("buffers", 10);
        pool.take(6, () -> simulation.after(1, () -> pool.give(6)));
        pool.take(6, note("large"));
        pool.take(1, note("small"));
        simulation.advanceTo(2);
        assertThat(log).containsExactly("large@1.0", "small@1.0");
        assertThat(pool.meter().meanFree()).isEqualTo(3.5);
    }

    @Test
    void aWindowLetsOnlySoMuchIntoTheLink() {
        Window window = Window.ofBytes(200, 100, (bytes, done) -> simulation.after(1, done));
        window.send(450, note("long"));
        window.send(0, note("empty"));
        simulation.advanceTo(10);
        assertThat(log).containsExactly("long@3.0", "empty@3.0");
    }

    @Test
    void closingAWindowSkipsWhatWasNotSent() {
        Window window = Window.ofPieces(1, 100, (bytes, done) -> simulation.after(1, done));
        window.send(1_000_000, note("begun"));
        window.send(10, note("waiting"));
        window.close();
        simulation.advanceTo(10);
        assertThat(log).containsExactly("waiting@0.0", "begun@1.0");
    }

    @Test
    void aRouteThatTakesNoTimeDoesNotOverflowTheStack() {
        Window.ofPieces(1, 1, (bytes, done) -> done.run()).send(1_000_000, note("all"));
        assertThat(log).containsExactly("all@0.0");
    }

    @Test
    void aModelThatLosesWorkIsReported() {
        assertThatIllegalStateException()
                .isThrownBy(() -> simulation.runUntil(() -> false))
                .withMessageContaining("unfinished");
    }
}

package io.kicker.models.internal.vax;

import io.kicker.models.Metric;
import io.kicker.models.Resource;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.internal.parts.ClosedWorkload;
import io.kicker.models.internal.parts.ClosedWorkload.Cycle;
import java.util.List;
import java.util.stream.Stream;

/**
 * CPUs whose cache misses queue at one memory controller, along with a disk's transfers. Only a share of the misses
 * hold the CPU up; it runs on through the others.
 */
record InstructionStream(
        VaxMachine machine, int cpus, double missedBytes, double stallShare, double diskBytesPerSecond) {
    private static final int INSTRUCTIONS = 30_000;

    static List<Metric> memoryPeak(Simulation simulation, Values values) {
        VaxMachine machine = VaxMachine.of(values);
        Resource memory = simulation.resource("memory");
        double accesses =
                ClosedWorkload.rate(simulation, List.of(done -> memory.use(machine.accessSeconds(), done)), 100);
        return List.of(new Metric("memory_rate", accesses * machine.widthBytes() / 1e6, "MB/s"));
    }

    static List<Metric> experiment(Simulation simulation, Values values) {
        VaxMachine machine = VaxMachine.of(values);
        int cpus = values.integer("cpus");
        double missed = values.number("bytes_per_instruction") * (1 - values.number("hit_rate"));
        double stalls = values.number("stall_share");
        double disk = values.number("disk_mb_s") * 1e6;
        if (disk > 0.95 * machine.memoryBytesPerSecond()) {
            throw new IllegalArgumentException("disk_mb_s must be under 95% of the memory's "
                    + Math.round(machine.memoryBytesPerSecond() / 1e5) / 10.0 + " MB/s");
        }
        double mips = new InstructionStream(machine, cpus, missed, stalls, disk).mips(simulation);
        double undisturbed = disk == 0
                ? mips
                : new InstructionStream(machine, cpus, missed, stalls, 0).mips(new Simulation(simulation.seed()));
        VaxMachine baseline = machine.withPeak(values.number("baseline_peak_mips", machine.peakMips()));
        double baselineMips = cpus == 1 && baseline.equals(machine)
                ? mips
                : new InstructionStream(baseline, 1, missed, stalls, disk).mips(new Simulation(simulation.seed()));
        return List.of(
                new Metric("instruction_rate", mips, "MIPS"),
                new Metric("speedup", mips / baselineMips, "ratio"),
                new Metric("run_time_increase", 100 * (undisturbed / mips - 1), "%"),
                new Metric("unstalled_memory_demand", cpus * machine.peakMips() * missed, "MB/s"));
    }

    /** How many times as fast as an 11/780 a machine runs typical code. */
    static double relativeSpeed(VaxMachine machine, double stallShare, long seed) {
        if (machine.name().equals(VaxMachine.VAX_780.name())) {
            return 1;
        }
        double missed = VaxMachine.INSTRUCTION_BYTES * (1 - VaxMachine.HIT_RATE);
        return new InstructionStream(machine, 1, missed, stallShare, 0).mips(new Simulation(seed))
                / new InstructionStream(VaxMachine.VAX_780, 1, missed, stallShare, 0).mips(new Simulation(seed));
    }

    private double mips(Simulation simulation) {
        Resource memory = simulation.resource("memory");
        if (diskBytesPerSecond > 0) {
            transfer(simulation, memory);
        }
        List<Cycle> streams = Stream.generate(() -> simulation.resource("cpu"))
                .limit(cpus)
                .<Cycle>map(cpu -> done -> cpu.use(1e-6 / machine.peakMips(), () -> miss(simulation, memory, done)))
                .toList();
        return ClosedWorkload.rate(simulation, streams, INSTRUCTIONS) / 1e6;
    }

    private void transfer(Simulation simulation, Resource memory) {
        memory.use(machine.accessSeconds(), () -> {});
        simulation.after(machine.widthBytes() / diskBytesPerSecond, () -> transfer(simulation, memory));
    }

    private void miss(Simulation simulation, Resource memory, Runnable done) {
        int accesses = (int) (missedBytes / machine.widthBytes() + simulation.uniform());
        access(simulation, memory, accesses, done);
    }

    private void access(Simulation simulation, Resource memory, int left, Runnable done) {
        if (left == 0) {
            done.run();
        } else if (simulation.uniform() < stallShare) {
            memory.use(machine.accessSeconds(), () -> access(simulation, memory, left - 1, done));
        } else {
            memory.use(machine.accessSeconds(), () -> {});
            access(simulation, memory, left - 1, done);
        }
    }
}

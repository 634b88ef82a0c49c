package io.kicker.models.internal.vax;

import static io.kicker.models.Parameter.choice;
import static io.kicker.models.Parameter.flag;
import static io.kicker.models.Parameter.integer;
import static io.kicker.models.Parameter.number;
import static io.kicker.models.Parameter.optionalNumber;

import io.kicker.models.Link;
import io.kicker.models.LinkModel;
import io.kicker.models.Parameter;
import io.kicker.models.Scenario;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import java.util.ArrayList;
import java.util.List;

/** The VAX of a 1986 seminar handout, whose terminal lines are limited by CPU time, and its CPU by memory. */
public final class VaxModel implements LinkModel {
    private static final Parameter CPU = choice("cpu", VaxMachine.names(), "the model of VAX");
    private static final Parameter WIDTH =
            optionalNumber("width_bytes", 1, 256, "what one memory access delivers; by default, that model's");
    private static final Parameter ACCESS =
            optionalNumber("access_us", 0.01, 100, "the time of one memory access; by default, that model's");

    @Override
    public String name() {
        return "vax";
    }

    @Override
    public String summary() {
        return "VAX CPU, cache and memory controller; DZ, DMF and LAT terminal lines (1986)";
    }

    @Override
    public List<Parameter> constants() {
        return List.of(
                number("stall_share", 0.4, 0.01, 1, "the share of cache misses that the CPU waits for"),
                number("interrupt_us", 60, 1, 1e4, "an 11/780's time for one character's interrupt"),
                number("qio_us", 750, 1, 1e5, "its time for one QIO call"),
                number("format_us", 50, 0, 1e4, "its time to format one character"),
                number("dma_setup_us", 2000, 1, 1e5, "its time to set up a DMA transfer"),
                number("lat_us", 4500, 0, 1e5, "its time in the LAT protocol for one transfer"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                CPU,
                choice("device", List.of("dmf", "dz", "lat"), "the terminal interface"),
                number("baud", 19_200, 50, 1e7, "each line's speed, at 10 bits a character"),
                integer("qio_bytes", 512, 1, 65_535, "the most that one QIO call transfers"),
                integer("dma_bytes", 30, 1, 65_535, "the shortest write for which a DMF uses DMA (TTY_DMASIZE)"),
                flag("format", true, "whether the driver checks and formats each character"),
                flag("echo", false, "whether input is echoed"));
    }

    @Override
    public Link open(Simulation simulation, Values values) {
        return new Terminals(simulation, values, TerminalDriver.of(values, simulation.seed()));
    }

    @Override
    public List<Scenario> scenarios() {
        var terminal = new ArrayList<>(settings());
        terminal.add(choice("direction", List.of("out", "in"), "whether the VAX writes or reads"));
        terminal.add(integer("lines", 1, 1, 512, "terminal lines"));
        terminal.add(optionalNumber("bytes_per_s", 1, 1e8, "what all lines together offer; by default, all they can"));
        return List.of(
                new Scenario(
                        "memory_peak",
                        "a memory controller that is never idle",
                        List.of(CPU, WIDTH, ACCESS),
                        InstructionStream::memoryPeak),
                new Scenario(
                        "cpu",
                        "a stream of instructions, with or without a disk transfer",
                        List.of(
                                CPU,
                                WIDTH,
                                ACCESS,
                                optionalNumber("peak_mips", 0.01, 100, "speed with no misses; by default, the model's"),
                                optionalNumber("baseline_peak_mips", 0.01, 100, "the CPU that speedup compares with"),
                                integer("cpus", 1, 1, 16, "CPUs on the one memory controller"),
                                number("bytes_per_instruction", VaxMachine.INSTRUCTION_BYTES, 1, 100, "code and data"),
                                number("hit_rate", VaxMachine.HIT_RATE, 0, 1, "the share that the cache supplies"),
                                number("disk_mb_s", 0, 0, 100, "a disk transfer's rate")),
                        InstructionStream::experiment),
                new Scenario("terminal", "a steady load on some terminals", terminal, Terminals::experiment));
    }
}

package io.kicker.models.internal.vax;

import io.kicker.models.Link;
import io.kicker.models.Metric;
import io.kicker.models.Resource;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.Window;
import io.kicker.models.internal.parts.ClosedWorkload;
import io.kicker.models.internal.parts.ClosedWorkload.Cycle;
import io.kicker.models.internal.parts.Duplex;
import io.kicker.network.Wire.Direction;
import java.util.ArrayList;
import java.util.List;

/** Terminal lines that share one CPU. Each connection is a line, and the VAX is its server. */
final class Terminals implements Link {
    /** One transfer is on the line while the CPU works on another. */
    private static final int BUFFERS_PER_LINE = 2;

    private static final int BITS_PER_CHARACTER = 10;
    private static final int TRANSFERS = 2000;

    private final Simulation simulation;
    private final TerminalDriver driver;
    private final Resource cpu;
    private final double characterSeconds;
    private final int qioBytes;

    Terminals(Simulation simulation, Values values, TerminalDriver driver) {
        this.simulation = simulation;
        this.driver = driver;
        cpu = simulation.resource("cpu");
        characterSeconds = BITS_PER_CHARACTER / values.number("baud");
        qioBytes = values.integer("qio_bytes");
    }

    @Override
    public Connection connect() {
        Resource in = simulation.resource("line_in");
        Resource out = simulation.resource("line_out");
        Window.Route read =
                (bytes, done) -> in.use(bytes * characterSeconds, () -> cpu.use(driver.seconds(false, bytes), done));
        Window.Route write =
                (bytes, done) -> cpu.use(driver.seconds(true, bytes), () -> out.use(bytes * characterSeconds, done));
        return new Duplex(
                Window.ofPieces(BUFFERS_PER_LINE, qioBytes, read),
                Window.ofPieces(BUFFERS_PER_LINE, qioBytes, write),
                List.of(in, out));
    }

    static List<Metric> experiment(Simulation simulation, Values values) {
        TerminalDriver driver = TerminalDriver.of(values, simulation.seed());
        var terminals = new Terminals(simulation, values, driver);
        boolean output = values.text("direction").equals("out");
        int lines = values.integer("lines");
        int bytes = terminals.qioBytes;
        double offered = values.number("bytes_per_s", lines / terminals.characterSeconds);
        double period = (double) lines * BUFFERS_PER_LINE * bytes / offered;

        var buffers = new ArrayList<Cycle>();
        for (int line = 0; line < lines; line++) {
            Connection connection = terminals.connect();
            Direction direction = output ? Direction.TO_CLIENT : Direction.TO_SERVER;
            for (int buffer = 0; buffer < BUFFERS_PER_LINE; buffer++) {
                double phase = period * (buffer + (double) line / lines) / BUFFERS_PER_LINE;
                buffers.add(new Paced(simulation, phase, period, done -> connection.carry(direction, bytes, done)));
            }
        }
        double transfers = ClosedWorkload.rate(simulation, buffers, TRANSFERS);
        double busy = terminals.cpu.meter().busyShare();
        double interrupts = transfers * driver.characterInterrupts(output, bytes);
        return List.of(
                new Metric("throughput", transfers * bytes, "B/s"),
                new Metric("cpu_busy", 100 * busy, "%"),
                new Metric("cpu_per_byte", 1e6 * busy / (transfers * bytes), "us"),
                new Metric("interrupt_rate", interrupts, "1/s"),
                new Metric("interrupt_cpu", 100 * interrupts * driver.interrupt(), "%"),
                new Metric("noformat_cpu_saved", 100 * transfers * bytes * driver.format() / busy, "%"),
                new Metric("dma_break_even", driver.breakEvenBytes(), "B"));
    }

    /** Work that starts once in each period, or as soon as it can when it is late. */
    private static final class Paced implements Cycle {
        private final Simulation simulation;
        private final double period;
        private final Cycle work;
        private double due;

        Paced(Simulation simulation, double first, double period, Cycle work) {
            this.simulation = simulation;
            this.period = period;
            this.work = work;
            due = first;
        }

        @Override
        public void run(Runnable done) {
            simulation.after(Math.max(0, due - simulation.now()), () -> work.run(done));
            due += period;
        }
    }
}

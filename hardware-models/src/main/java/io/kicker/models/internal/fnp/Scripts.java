package io.kicker.models.internal.fnp;

import io.kicker.models.Link.Connection;
import io.kicker.models.Metric;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.internal.parts.ClosedWorkload;
import io.kicker.models.internal.parts.ClosedWorkload.Cycle;
import io.kicker.network.Wire.Direction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The paper's three test scripts. Throughput counts the characters of both directions. */
final class Scripts {
    /** Enough to keep the sampling noise of think times under 1%. */
    private static final int TRANSACTIONS = 6000;

    private static final int BLOCKS = 2000;

    private Scripts() {}

    static List<Metric> interactive(Simulation simulation, Values values) {
        var frontEnd = new FrontEnd(simulation, values);
        int in = values.integer("chars_in");
        int out = values.integer("chars_out");
        int users = values.integer("users");
        double think = values.number("think_s");
        var scripts = new ArrayList<Cycle>();
        for (int user = 0; user < users; user++) {
            Connection line = frontEnd.connect();
            scripts.add(done -> simulation.after(
                    2 * think * simulation.uniform(),
                    () -> line.carry(Direction.TO_SERVER, in, () -> line.carry(Direction.TO_CLIENT, out, done))));
        }
        double rate = ClosedWorkload.rate(simulation, scripts, TRANSACTIONS);
        return metrics(frontEnd, rate * (in + out), new Metric("transaction_rate", rate, "1/s"));
    }

    static List<Metric> output(Simulation simulation, Values values) {
        var frontEnd = new FrontEnd(simulation, values);
        int chars = values.integer("write_chars");
        List<Cycle> scripts = Stream.generate(frontEnd::connect)
                .limit(values.integer("users"))
                .<Cycle>map(line -> done -> line.carry(Direction.TO_CLIENT, chars, done))
                .toList();
        double rate = ClosedWorkload.rate(simulation, scripts, BLOCKS) * chars;
        return metrics(frontEnd, rate, new Metric("line_throughput", rate / scripts.size(), "char/s"));
    }

    static List<Metric> bisync(Simulation simulation, Values values) {
        var frontEnd = new FrontEnd(simulation, values);
        int chars = values.integer("block_chars");
        List<Cycle> pairs = Stream.generate(() -> frontEnd.wrappedPair(simulation.resource("line")))
                .limit(values.integer("users") / 2)
                .<Cycle>map(pair -> done -> pair.carry(chars, done))
                .toList();
        double rate = ClosedWorkload.rate(simulation, pairs, BLOCKS) * chars;
        return metrics(frontEnd, 2 * rate, new Metric("line_throughput", rate / pairs.size(), "char/s"));
    }

    private static List<Metric> metrics(FrontEnd frontEnd, double charsPerSecond, Metric own) {
        return List.of(
                new Metric("throughput", charsPerSecond / 1e3, "kchar/s"),
                own,
                new Metric("fnp_busy", 100 * frontEnd.fnp.meter().busyShare(), "%"),
                new Metric("free_buffers", frontEnd.buffers.meter().meanFree(), "count"));
    }
}

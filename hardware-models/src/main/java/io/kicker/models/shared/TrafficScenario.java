package io.kicker.models.shared;

import static io.kicker.models.Parameter.integer;
import static io.kicker.models.Parameter.number;

import io.kicker.models.Link;
import io.kicker.models.LinkModel;
import io.kicker.models.Metric;
import io.kicker.models.Scenario;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.internal.parts.ClosedWorkload;
import io.kicker.models.internal.parts.ClosedWorkload.Cycle;
import io.kicker.models.internal.parts.OrderedLink;
import io.kicker.network.Wire.Direction;
import java.util.ArrayList;
import java.util.List;

/** The scenario that every model has: what clients of an infinitely fast server get through its link. */
final class TrafficScenario {
    private static final int MAX_OUTSTANDING = 200_000;
    private static final int EXCHANGES = 4000;
    private static final double BYTES = 50e6;

    private TrafficScenario() {}

    static Scenario over(LinkModel model) {
        var parameters = new ArrayList<>(List.of(
                integer("connections", 1, 1, 1000, "clients"),
                integer("batch", 1, 1, 10_000, "requests that a client sends before it waits for their replies"),
                integer("request_bytes", 16, 0, 1 << 26, "the size of a request; 0 for a stream of updates"),
                integer("reply_bytes", 24, 0, 1 << 26, "the size of a reply; 0 for none"),
                number("think_s", 0, 0, 3600, "a client's pause between batches")));
        parameters.addAll(model.settings());
        return new Scenario(
                "traffic",
                "requests and replies over the link, as in live use",
                parameters,
                (simulation, values) -> run(simulation, values, new OrderedLink(model.open(simulation, values))));
    }

    private static List<Metric> run(Simulation simulation, Values values, Link link) {
        int connections = values.integer("connections");
        int batch = values.integer("batch");
        int request = values.integer("request_bytes");
        int reply = values.integer("reply_bytes");
        double think = values.number("think_s");
        if (request + reply == 0) {
            throw new IllegalArgumentException("request_bytes and reply_bytes cannot both be 0");
        } else if (connections * batch > MAX_OUTSTANDING) {
            throw new IllegalArgumentException("connections times batch must be at most " + MAX_OUTSTANDING);
        }
        var clients = new ArrayList<Cycle>();
        for (int i = 0; i < connections; i++) {
            var client = new Client(link.connect(), batch, request, reply);
            clients.add(done -> simulation.after(think, () -> client.run(done)));
        }
        int exchanges = (int) Math.min(EXCHANGES, BYTES / (request + reply));
        double batches = ClosedWorkload.rate(simulation, clients, exchanges / batch);
        return List.of(
                new Metric("request_rate", batches * batch, "1/s"),
                new Metric("throughput", batches * batch * (request + reply) / 1e3, "kB/s"),
                new Metric("round_trip", 1e3 * Math.max(0, connections / batches - think), "ms"));
    }

    private record Client(Link.Connection connection, int batch, int request, int reply) implements Cycle {
        @Override
        public void run(Runnable done) {
            for (int i = 1; i <= batch; i++) {
                // Replies keep their order, so the last one ends the batch.
                Runnable answered = i == batch ? done : () -> {};
                send(Direction.TO_SERVER, request, () -> send(Direction.TO_CLIENT, reply, answered));
            }
        }

        private void send(Direction direction, int bytes, Runnable then) {
            if (bytes == 0) {
                then.run();
            } else {
                connection.carry(direction, bytes, then);
            }
        }
    }
}

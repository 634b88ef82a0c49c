package org.example.can;

import io.kicker.models.Link;
import io.kicker.models.LinkModel;
import io.kicker.models.Parameter;
import io.kicker.models.Resource;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.Window;
import java.util.List;

/** A bridge that tunnels messages over a CAN bus, eight bytes to a frame. Both directions share the bus. */
public final class CanBridge implements LinkModel {
    private static final int FRAME_BYTES = 8;
    private static final int OVERHEAD_BITS = 47;

    @Override
    public String name() {
        return "can";
    }

    @Override
    public String summary() {
        return "A bridge that tunnels messages over a CAN bus";
    }

    @Override
    public List<Parameter> constants() {
        return List.of(Parameter.number("bridge_us", 200, 1, 100_000, "the bridge's time for a message"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(Parameter.number("kbit_s", 500, 10, 1000, "the speed of the bus"));
    }

    @Override
    public Link open(Simulation simulation, Values values) {
        Resource bridge = simulation.resource("bridge");
        Resource bus = simulation.resource("bus");
        double bridgeSeconds = values.number("bridge_us") / 1e6;
        double bitSeconds = 1e-3 / values.number("kbit_s");
        Window frames = Window.ofPieces(
                1, FRAME_BYTES, (bytes, done) -> bus.use((8 * bytes + OVERHEAD_BITS) * bitSeconds, done));

        // No connection has anything of its own, so one object serves them all.
        Link.Connection shared =
                (direction, bytes, arrived) -> bridge.use(bridgeSeconds, () -> frames.send(bytes, arrived));
        return () -> shared;
    }
}

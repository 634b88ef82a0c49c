package io.kicker.models.internal.dxu;

import io.kicker.models.Link;
import io.kicker.models.Metric;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.Window;
import io.kicker.models.internal.parts.ClosedWorkload;
import io.kicker.models.internal.parts.ClosedWorkload.Cycle;
import io.kicker.network.Wire.Direction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The FTP and Rx tests. Like the paper, which averaged its runs, they measure a steady rate. */
final class Transfers {
    /** Enough to keep the sampling noise of the guests' times under 1%. */
    static final int PACKETS = 20_000;

    private Transfers() {}

    static List<Metric> loopback(Simulation simulation, Values values) {
        var testbed = new Testbed(simulation, values);
        Window flow = testbed.loopback();
        double rate = ClosedWorkload.rate(simulation, fill(testbed, flow::send), PACKETS);
        double kilobytes = rate * testbed.segmentBytes() / Testbed.KB;
        return List.of(
                new Metric("throughput", kilobytes, "KB/s"),
                new Metric("elapsed", values.number("size_kb") / kilobytes, "s"));
    }

    static List<Metric> ftp(Simulation simulation, Values values) {
        var testbed = new Testbed(simulation, values);
        Link link = testbed.tcp(false);
        int flows = values.integer("flows");
        var segments = new ArrayList<Cycle>();
        for (int flow = 0; flow < flows; flow++) {
            Link.Connection connection = link.connect();
            boolean back = values.flag("bidirectional") && flow % 2 == 1;
            Direction direction = back ? Direction.TO_SERVER : Direction.TO_CLIENT;
            segments.addAll(fill(testbed, (bytes, done) -> connection.carry(direction, bytes, done)));
        }
        double kilobytes = ClosedWorkload.rate(simulation, segments, PACKETS) * testbed.segmentBytes() / Testbed.KB;
        return List.of(
                new Metric("throughput_per_flow", kilobytes / flows, "KB/s"),
                new Metric("throughput", kilobytes, "KB/s"),
                new Metric("elapsed", values.number("size_kb") * flows / kilobytes, "s"));
    }

    /** A sender that keeps its window full. */
    private static List<Cycle> fill(Testbed testbed, Window.Route flow) {
        int segment = testbed.segmentBytes();
        return Collections.nCopies(testbed.windowBytes() / segment, done -> flow.carry(segment, done));
    }

    static List<Metric> rx(Simulation simulation, Values values) {
        Link.Connection call = new Testbed(simulation, values).rx().connect();
        int bytes = values.integer("write_bytes");
        int sample = PACKETS / (1 + bytes / Testbed.RX_PAYLOAD);
        double rate =
                ClosedWorkload.rate(simulation, List.of(done -> call.carry(Direction.TO_CLIENT, bytes, done)), sample);
        return List.of(
                new Metric("throughput", rate * bytes / Testbed.KB, "KB/s"),
                new Metric("elapsed", values.integer("writes") / rate, "s"));
    }
}

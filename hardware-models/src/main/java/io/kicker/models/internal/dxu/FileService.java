package io.kicker.models.internal.dxu;

import io.kicker.models.Metric;
import io.kicker.models.Resource;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.internal.parts.ClosedWorkload;
import io.kicker.models.internal.parts.ClosedWorkload.Cycle;
import java.util.Collections;
import java.util.List;

/** AFS reads. For each packet a client waits for the shared server and the network, then works by itself. */
final class FileService {
    private FileService() {}

    static List<Metric> onRing(Simulation simulation, Values values) {
        return read(simulation, values, Runnable::run, "elapsed");
    }

    static List<Metric> acrossCampus(Simulation simulation, Values values) {
        Resource hop = simulation.resource("campus_hop");
        double hopSeconds = values.number("hop_ms") / 1e3;
        Cycle network = done -> hop.use(hopSeconds, done);
        if (values.text("interface").equals("bti")) {
            Resource bti = simulation.resource("bti");
            double btiSeconds = Testbed.RX_PAYLOAD * 8e-6 / values.number("interface_mbit_s");
            network = done -> bti.use(btiSeconds, () -> hop.use(hopSeconds, done));
        }
        return read(simulation, values, network, "mean_elapsed");
    }

    private static List<Metric> read(Simulation simulation, Values values, Cycle network, String elapsedName) {
        Resource server = simulation.resource("server_guest");
        double serverSeconds = values.number("afs_server_ms") / 1e3;
        double clientSeconds = values.number("afs_client_ms") / 1e3;
        int clients = values.integer("clients");
        Cycle packet = done -> server.use(
                simulation.exponential(serverSeconds), () -> network.run(() -> simulation.after(clientSeconds, done)));
        double packets = ClosedWorkload.rate(simulation, Collections.nCopies(clients, packet), Transfers.PACKETS);
        double kilobytes = packets * Testbed.RX_PAYLOAD / Testbed.KB;
        return List.of(
                new Metric("throughput", kilobytes, "KB/s"),
                new Metric(elapsedName, values.number("size_kb") * clients / kilobytes, "s"),
                new Metric("server_cpu_busy", 100 * server.meter().busyShare(), "%"),
                new Metric("server_io_rate", packets * values.number("afs_ios_per_packet"), "1/s"));
    }
}

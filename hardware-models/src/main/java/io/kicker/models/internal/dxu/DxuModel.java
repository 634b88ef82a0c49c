package io.kicker.models.internal.dxu;

import static io.kicker.models.Parameter.choice;
import static io.kicker.models.Parameter.flag;
import static io.kicker.models.Parameter.integer;
import static io.kicker.models.Parameter.number;

import io.kicker.models.Link;
import io.kicker.models.LinkModel;
import io.kicker.models.Parameter;
import io.kicker.models.Scenario;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import java.util.List;

/** The DXU is never the bottleneck. The mainframe's I/O path is, or a card or a hop further downstream. */
public final class DxuModel implements LinkModel {
    private static final Parameter PEER =
            choice("peer", List.of("aix370", "rs6000"), "a second guest, or a workstation for each flow");
    private static final Parameter MTU = integer("mtu", Testbed.DEFAULT_MTU, 576, 65_535, "the driver's MTU");
    private static final Parameter WINDOW = number("window_kb", 4, 0.5, 1024, "TCP's window");

    @Override
    public String name() {
        return "dxu";
    }

    @Override
    public String summary() {
        return "NSC DXU from mainframe channels to FDDI: FTP, Rx, AFS and campus clients (1991)";
    }

    @Override
    public List<Parameter> constants() {
        return List.of(
                number("tcp_segment_ms", 0.5, 0.001, 100, "a guest's time to send or receive a TCP segment"),
                number("card_ms_per_kb", 1.5, 0.001, 100, "the time of an RS/6000's FDDI card"),
                number("rx_write_ms", 2.5, 0.001, 100, "the fixed cost of an Rx write"),
                number("rx_packet_ms", 0.7, 0.001, 100, "a guest's time to send or receive an Rx packet"),
                number("large_mtu_penalty", 0.1, 0, 10, "the share that an MTU of 32767 adds to that; empirical"),
                number("afs_server_ms", 2.5, 0.001, 100, "the AFS server's time for a packet"),
                number("afs_client_ms", 2.5, 0.001, 100, "an AFS client's time for a packet"),
                number("afs_ios_per_packet", 4, 0.1, 100, "the server's I/O operations for a packet"),
                number("hop_ms", 12, 0.001, 1000, "the campus hop's time for a packet"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                choice("transport", List.of("tcp", "rx"), "with rx, each message is one write between two guests"),
                PEER,
                MTU,
                WINDOW,
                flag("campus", false, "whether the clients are behind the campus hop"));
    }

    @Override
    public Link open(Simulation simulation, Values values) {
        var testbed = new Testbed(simulation, values);
        if (values.text("transport").equals("tcp")) {
            return testbed.tcp(values.flag("campus"));
        } else if (values.flag("campus") || !values.text("peer").equals("aix370")) {
            throw new IllegalArgumentException("transport=rx is modelled only between two guests on the DXU");
        }
        return testbed.rx();
    }

    @Override
    public List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                        "loopback",
                        "FTP from a guest to itself",
                        List.of(choice("host", List.of("aix370"), "the machine"), size(1300), WINDOW, MTU),
                        Transfers::loopback),
                new Scenario(
                        "ftp",
                        "FTP from a guest through the DXU",
                        List.of(
                                PEER,
                                integer("flows", 1, 1, 32, "transfers at once"),
                                flag("bidirectional", false, "whether every second flow goes the other way"),
                                MTU,
                                size(1300),
                                WINDOW),
                        Transfers::ftp),
                new Scenario(
                        "rx",
                        "Rx writes from one guest to another",
                        List.of(
                                MTU,
                                integer("write_bytes", 4096, 1, Testbed.MAX_RX_WRITE, "the size of a write"),
                                integer("writes", 1000, 1, 1_000_000, "how many are made")),
                        Transfers::rx),
                new Scenario(
                        "afs",
                        "AFS clients on the FDDI ring, each reading a file",
                        List.of(clients(1), size(10_240)),
                        FileService::onRing),
                new Scenario(
                        "clientload",
                        "AFS clients across the campus, each reading a file",
                        List.of(
                                choice("interface", List.of("dxu", "bti"), "what connects the mainframe"),
                                number("interface_mbit_s", 3, 0.01, 1000, "the speed of the BTI"),
                                clients(15),
                                size(1000)),
                        FileService::acrossCampus));
    }

    private static Parameter size(double fallback) {
        return number("size_kb", fallback, 1, 1e9, "the size of the file");
    }

    private static Parameter clients(int fallback) {
        return integer("clients", fallback, 1, 1000, "clients at once");
    }
}

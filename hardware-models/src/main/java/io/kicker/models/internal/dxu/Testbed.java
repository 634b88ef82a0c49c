package io.kicker.models.internal.dxu;

import io.kicker.models.Link;
import io.kicker.models.Resource;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.Window;
import io.kicker.models.internal.parts.Duplex;
import java.util.List;

/**
 * Mainframe guests and workstations around the DXU. Within a guest, protocol work and channel transfers take turns on
 * one resource. The mainframe does other work too, so the path's times are random.
 */
final class Testbed {
    static final int DEFAULT_MTU = 4144;
    static final int KB = 1024;

    /** A guess, made from rows that the fit holds back: equal times for 3 and 4 KB suggest three packets for both. */
    static final int RX_PAYLOAD = 1412;

    static final int MAX_RX_WRITE = 1 << 20;

    private static final int LARGE_MTU = 32_767;
    private static final int HEADER_BYTES = 48;
    private static final int RX_WINDOW = 128;
    private static final double CHANNEL_BYTES_PER_SECOND = 4.5e6;

    private final Simulation simulation;
    private final Values values;
    private final Resource server;
    private final int mtu;
    private final double tcpSegment;

    Testbed(Simulation simulation, Values values) {
        this.simulation = simulation;
        this.values = values;
        server = simulation.resource("server_guest");
        mtu = values.integer("mtu");
        tcpSegment = values.number("tcp_segment_ms") / 1e3;
    }

    int windowBytes() {
        return (int) (values.number("window_kb") * KB);
    }

    int segmentBytes() {
        return Math.min(windowBytes(), mtu - HEADER_BYTES);
    }

    /** TCP from the server to itself, which crosses no channel. */
    Window loopback() {
        return window((bytes, done) -> server.use(simulation.exponential(2 * tcpSegment), done));
    }

    /** TCP between the server and its peers. */
    Link tcp(boolean acrossCampus) {
        Window.Route near = guest(server, tcpSegment);
        Window.Route hop = acrossCampus ? campusHop() : (bytes, done) -> done.run();
        if (values.text("peer").equals("aix370")) {
            Window.Route far = guest(simulation.resource("client_guest"), tcpSegment);
            return () -> connection(near, hop, far, List.of());
        }
        double cardByte = values.number("card_ms_per_kb") / 1e3 / KB;
        return () -> {
            Resource card = simulation.resource("fddi_card");
            return connection(near, hop, (bytes, done) -> card.use(bytes * cardByte, done), List.of(card));
        };
    }

    /** Rx between the server and a second guest, with one write at a time each way. */
    Link rx() {
        Resource client = simulation.resource("client_guest");
        return () -> new Duplex(rxWrites(client, server), rxWrites(server, client), List.of());
    }

    /** A write's packets follow each other closely, and a larger MTU does not make them larger. */
    private Window rxWrites(Resource from, Resource to) {
        double largeness = Math.max(0, (double) (mtu - DEFAULT_MTU) / (LARGE_MTU - DEFAULT_MTU));
        double packet = values.number("rx_packet_ms") / 1e3 * (1 + largeness * values.number("large_mtu_penalty"));
        Window packets = Window.ofPieces(
                RX_WINDOW, Math.min(RX_PAYLOAD, mtu - HEADER_BYTES), then(guest(from, packet), guest(to, packet)));
        double write = values.number("rx_write_ms") / 1e3;
        return Window.ofPieces(1, MAX_RX_WRITE, (bytes, done) -> from.use(write, () -> packets.send(bytes, done)));
    }

    private Link.Connection connection(Window.Route near, Window.Route hop, Window.Route far, List<Resource> own) {
        return new Duplex(window(then(far, then(hop, near))), window(then(near, then(hop, far))), own);
    }

    private Window window(Window.Route route) {
        return Window.ofBytes(windowBytes(), segmentBytes(), route);
    }

    private Window.Route guest(Resource path, double protocolSeconds) {
        return (bytes, done) ->
                path.use(simulation.exponential(protocolSeconds + bytes / CHANNEL_BYTES_PER_SECOND), done);
    }

    private Window.Route campusHop() {
        Resource hop = simulation.resource("campus_hop");
        double packet = values.number("hop_ms") / 1e3;
        return (bytes, done) -> hop.use(Math.ceil((double) bytes / RX_PAYLOAD) * packet, done);
    }

    private static Window.Route then(Window.Route first, Window.Route second) {
        return (bytes, done) -> first.carry(bytes, () -> second.carry(bytes, done));
    }
}

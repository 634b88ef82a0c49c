package io.kicker.pva.internal.server;

import io.kicker.channel.Source;
import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import io.kicker.pva.shared.Datagrams;
import io.kicker.pva.shared.PvaBeacon;
import io.kicker.pva.shared.PvaSearch;
import io.kicker.pva.shared.PvaSearchPort;
import io.kicker.pva.shared.PvaSearchResponse;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How clients find the server: it answers their searches, and announces itself with beacons. */
final class PvaSearchResponder implements PvaSearchPort.Listener {
    private static final int DEFAULT_PORT = 5076;
    private static final int EARLY_BEACONS = 20;
    private static final int EARLY_PERIOD_SECONDS = 15;
    private static final int LATE_PERIOD_SECONDS = 180;

    /** Each change makes every client search for all that it misses, so changes that come quickly share a beacon. */
    private static final int CHANGE_PERIOD_SECONDS = 5;

    private final PvaServer server;
    private final boolean local;
    private final List<InetSocketAddress> ignored;

    private PvaSearchResponder(PvaServer server, Network network) {
        this.server = server;
        local = network.isLocal();
        ignored = Addresses.ignored(network, "EPICS_PVAS_IGNORE_ADDR_LIST");
    }

    static void start(PvaServer server, List<InetAddress> interfaces) throws IOException {
        Network network = server.context().network();
        Transport transport = server.context().transport();
        EventLoop loop = transport.loops().next();
        var discovery = new PvaSearchResponder(server, network);
        int configured = network.settings().port(DEFAULT_PORT, "EPICS_PVAS_BROADCAST_PORT", "EPICS_PVA_BROADCAST_PORT");
        PvaSearchPort port = PvaSearchPort.open(transport, loop, interfaces, configured, discovery);
        for (Channel socket : port.interfaceSockets()) {
            List<InetSocketAddress> listeners = beaconAddresses(network, addressOf(socket), port.port());
            loop.execute(new Beacons(server, socket, listeners));
        }
    }

    private static List<InetSocketAddress> beaconAddresses(Network network, InetAddress from, int port) {
        var listed = Addresses.listed(network, port, "EPICS_PVAS_BEACON_ADDR_LIST", "EPICS_PVA_ADDR_LIST");
        boolean automatic =
                network.settings().flag(true, "EPICS_PVAS_AUTO_BEACON_ADDR_LIST", "EPICS_PVA_AUTO_ADDR_LIST");
        var all = new LinkedHashSet<>(
                Addresses.destinations(network, listed, automatic && from.isAnyLocalAddress(), port));
        if (automatic) {
            Addresses.broadcastsOf(from).forEach(broadcast -> all.add(new InetSocketAddress(broadcast, port)));
        }
        return List.copyOf(all);
    }

    /** Runs each second, and sends a beacon if one is due or the set of channels has changed. */
    private static final class Beacons implements Runnable {
        private final PvaServer server;
        private final Channel socket;
        private final List<InetSocketAddress> listeners;
        private long announced;
        private int changeCount;
        private int count;
        private long second;
        private long due;
        private long nextChange;

        Beacons(PvaServer server, Channel socket, List<InetSocketAddress> listeners) {
            this.server = server;
            this.socket = socket;
            this.listeners = listeners;
            announced = server.context().source().revision();
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // it ends with the loop
        public void run() {
            if (!socket.isActive()) {
                return;
            }
            long revision = server.context().source().revision();
            if (revision != announced && second >= nextChange) {
                announced = revision;
                changeCount++;
                nextChange = second + CHANGE_PERIOD_SECONDS;
                due = second;
            }
            if (second >= due) {
                var self = new InetSocketAddress(addressOf(socket), server.port());
                var beacon = new PvaBeacon(server.guid(), count, changeCount, self, PvaSearch.TCP);
                listeners.forEach(to -> Datagrams.sendAsServer(socket, to, beacon::write));
                due = second + (count++ < EARLY_BEACONS ? EARLY_PERIOD_SECONDS : LATE_PERIOD_SECONDS);
            }
            second++;
            socket.eventLoop().schedule(this, 1, TimeUnit.SECONDS);
        }
    }

    @Override
    public void search(PvaSearch search, InetAddress self, Channel socket, ByteOrder order) {
        InetSocketAddress client = search.replyTo();
        if (client.getAddress().isMulticastAddress()
                || (local && !client.getAddress().isLoopbackAddress())
                || isIgnored(client)) {
            return;
        }
        PvaSearchResponse response = answer(server, search, new InetSocketAddress(self, server.port()));
        if (response != null) {
            Datagrams.sendAsServer(socket, client, out -> response.write(out.order(order)));
        }
    }

    private boolean isIgnored(InetSocketAddress client) {
        return ignored.contains(client) || ignored.contains(new InetSocketAddress(client.getAddress(), 0));
    }

    /** The answer to a search over UDP or TCP, or null if none is due. */
    static @Nullable PvaSearchResponse answer(PvaServer server, PvaSearch search, InetSocketAddress self) {
        Source source = server.context().source();
        var found = new ArrayList<Integer>();
        if (search.protocols().isEmpty() || search.protocols().contains(PvaSearch.TCP)) {
            for (PvaSearch.Name wanted : search.names()) {
                if (PvaServerCircuit.isNameAllowed(server, wanted.name()) && has(source, wanted.name())) {
                    found.add(wanted.id());
                }
            }
        }
        if (found.isEmpty() && !search.has(PvaSearch.MUST_REPLY)) {
            return null;
        }
        return new PvaSearchResponse(server.guid(), search.sequence(), self, PvaSearch.TCP, !found.isEmpty(), found);
    }

    /** A source that fails on one name must not cost the others their answer. */
    private static boolean has(Source source, String name) {
        try {
            return source.has(name);
        } catch (RuntimeException e) {
            PvaFailures.report(e);
            return false;
        }
    }

    private static InetAddress addressOf(Channel socket) {
        return ((InetSocketAddress) socket.localAddress()).getAddress();
    }
}

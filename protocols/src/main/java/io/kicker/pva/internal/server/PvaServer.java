package io.kicker.pva.internal.server;

import io.kicker.channel.Protocol;
import io.kicker.network.Network;
import io.kicker.network.internal.ServerContext;
import io.kicker.network.shared.Addresses;
import io.kicker.pva.shared.Guid;
import io.kicker.pva.shared.PvaHeader;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;

/** Serves a source's channels over pvAccess, until the context's transport is closed. */
public final class PvaServer {
    private static final int DEFAULT_PORT = 5075;
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

    private final ServerContext context;
    private final Guid guid = Guid.random();

    private final ServerInfoChannel ownChannel;
    private final Duration connectionTimeout;
    private volatile int port;

    /** A server with no sockets yet. */
    PvaServer(ServerContext context) {
        this.context = context;
        ownChannel = new ServerInfoChannel(context.source());
        connectionTimeout = context.network().settings().seconds(DEFAULT_TIMEOUT, "EPICS_PVA_CONN_TMO");
    }

    /** Listens for clients, answers their searches and sends beacons. */
    public static PvaServer start(ServerContext context) throws IOException {
        Network network = context.network();
        List<InetAddress> interfaces = Addresses.interfaces(network, "EPICS_PVAS_INTF_ADDR_LIST");
        int preferredPort = network.settings().port(DEFAULT_PORT, "EPICS_PVAS_SERVER_PORT", "EPICS_PVA_SERVER_PORT");
        var server = new PvaServer(context);
        server.port = context.listen(
                Protocol.PVA, PvaHeader.FRAMING, interfaces, preferredPort, () -> new PvaServerCircuit(server));
        PvaSearchResponder.start(server, interfaces);
        return server;
    }

    /** The TCP port, which is another than the configured one if that was taken. */
    public int port() {
        return port;
    }

    ServerContext context() {
        return context;
    }

    Guid guid() {
        return guid;
    }

    ServerInfoChannel ownChannel() {
        return ownChannel;
    }

    Duration connectionTimeout() {
        return connectionTimeout;
    }
}

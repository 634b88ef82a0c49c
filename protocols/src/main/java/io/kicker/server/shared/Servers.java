package io.kicker.server.shared;

import io.kicker.ca.internal.server.CaServer;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.network.ClientActivity;
import io.kicker.network.ConnectedClient;
import io.kicker.network.Network;
import io.kicker.network.Wire;
import io.kicker.network.internal.ClientStatistics;
import io.kicker.network.internal.ServerContext;
import io.kicker.network.internal.ServerResources;
import io.kicker.network.shared.Transport;
import io.kicker.pva.internal.server.PvaServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The servers of both protocols, with what they share. */
public final class Servers implements AutoCloseable {
    private final ServerContext context;
    private final CaServer ca;
    private final PvaServer pva;

    private Servers(ServerContext context) throws IOException {
        this.context = context;
        ca = CaServer.start(context);
        pva = PvaServer.start(context);
    }

    /**
     * Starts serving.
     *
     * @throws IllegalArgumentException if an {@code EPICS_*} variable has a bad value
     */
    public static Servers start(Source source, Network network, @Nullable Wire wire, boolean lowLatency)
            throws IOException {
        int threads = Runtime.getRuntime().availableProcessors();
        return start(source, network, wire, new Transport("kicker-server", threads, lowLatency));
    }

    /** Starts serving on a transport, which it takes over. */
    public static Servers start(Source source, Network network, @Nullable Wire wire, Transport transport)
            throws IOException {
        try {

            ServerResources resources = ServerResources.of(network.settings());
            return new Servers(new ServerContext(source, network, resources, transport, new ClientStatistics(), wire));
        } catch (IOException | RuntimeException e) {
            transport.close();
            throw e;
        }
    }

    /** The TCP port of Channel Access or pvAccess. */
    public int port(Protocol protocol) {
        return protocol == Protocol.CA ? ca.port() : pva.port();
    }

    /** Oldest first. */
    public List<ConnectedClient> clients(Protocol protocol) {
        return context.statistics().clients().stream()
                .filter(client -> client.protocol() == protocol)
                .map(ConnectedClient.class::cast)
                .toList();
    }

    /** The sum over a protocol's clients, with those that have gone. */
    public ClientActivity activity(Protocol protocol) {
        return context.statistics().total(protocol);
    }

    /** Closes every connection. Clients may come again. */
    public void dropConnections() {
        context.statistics().clients().forEach(client -> client.connection().close());
    }

    /** The threads that serve the clients. */
    public Iterable<? extends Executor> eventLoops() {
        return context.transport().loops();
    }

    @Override
    public void close() {
        context.transport().close();
    }
}

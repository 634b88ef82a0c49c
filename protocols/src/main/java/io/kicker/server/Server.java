package io.kicker.server;

import io.kicker.ca.internal.server.CaServer;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.network.Network;
import io.kicker.network.Wire;
import io.kicker.network.internal.Limits;
import io.kicker.network.internal.MemoryBudget;
import io.kicker.network.internal.ServerContext;
import io.kicker.network.internal.Settings;
import io.kicker.network.internal.Transport;
import io.kicker.pva.internal.server.PvaServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running Channel Access and pvAccess server. */
public final class Server implements AutoCloseable {
    private final Transport transport;
    private final CaServer ca;
    private final PvaServer pva;

    private Server(ServerContext context) throws IOException {
        transport = context.transport();
        ca = CaServer.start(context);
        pva = PvaServer.start(context);
    }

    /** Starts to configure a server of the source's channels. */
    public static Builder builder(Source source) {
        return new Builder(source);
    }

    /** The TCP port of Channel Access, which is another than the configured one if that was taken. */
    public int caPort() {
        return ca.port();
    }

    /** The TCP port of pvAccess, which is another than the configured one if that was taken. */
    public int pvaPort() {
        return pva.port();
    }

    /** The addresses of the clients that are connected over a protocol. */
    public List<InetSocketAddress> clients(Protocol protocol) {
        return protocol == Protocol.LOCAL
                ? List.of()
                : transport.clientsOf(protocol == Protocol.CA ? caPort() : pvaPort());
    }

    /** Disconnects every client and frees the ports. */
    @Override
    public void close() {
        transport.close();
    }

    /** A server's settings. */
    public static final class Builder {
        private final Source source;
        private Network network = Network.site();
        private @Nullable Wire wire;

        private Builder(Source source) {
            this.source = source;
        }

        /** Where to listen; by default {@link Network#site()}. */
        public Builder network(Network value) {
            network = value;
            return this;
        }

        /** Sends every message through a wire, which may delay it. */
        public Builder wire(Wire value) {
            wire = value;
            return this;
        }

        /**
         * Starts serving.
         *
         * @throws IllegalArgumentException if an {@code EPICS_*} variable has a bad value
         */
        public Server start() throws IOException {
            var settings = new Settings(network);
            Limits limits = Limits.from(settings);
            var budget = new MemoryBudget(limits.bufferedBytes());
            var transport = new Transport("kicker-server", Runtime.getRuntime().availableProcessors());
            try {
                return new Server(new ServerContext(source, settings, limits, transport, budget, wire));
            } catch (IOException | RuntimeException e) {
                transport.close();
                throw e;
            }
        }
    }
}

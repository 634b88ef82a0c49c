package io.kicker.server;

import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.network.ConnectedClient;
import io.kicker.network.Network;
import io.kicker.network.Wire;
import io.kicker.server.shared.Servers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running Channel Access and pvAccess server. */
public final class Server implements AutoCloseable {
    private final Servers servers;

    private Server(Servers servers) {
        this.servers = servers;
    }

    /** Starts to configure a server of the source's channels. */
    public static Builder builder(Source source) {
        return new Builder(source);
    }

    /** The TCP port of Channel Access, which is another than the configured one if that was taken. */
    public int caPort() {
        return servers.port(Protocol.CA);
    }

    /** The TCP port of pvAccess, which is another than the configured one if that was taken. */
    public int pvaPort() {
        return servers.port(Protocol.PVA);
    }

    /** The addresses of the clients that are connected over a protocol. */
    public List<InetSocketAddress> clients(Protocol protocol) {
        return servers.clients(protocol).stream().map(ConnectedClient::address).toList();
    }

    /** Disconnects every client and frees the ports. */
    @Override
    public void close() {
        servers.close();
    }

    /** A server's settings. */
    public static final class Builder {
        private final Source source;
        private Network network = Network.site();
        private @Nullable Wire wire;
        private boolean lowLatency;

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

        /** Spends processor time for quicker round trips: after each request, polls for the next before sleeping. */
        public Builder lowLatency() {
            lowLatency = true;
            return this;
        }

        /**
         * Starts serving.
         *
         * @throws IllegalArgumentException if an {@code EPICS_*} variable has a bad value
         */
        public Server start() throws IOException {
            return new Server(Servers.start(source, network, wire, lowLatency));
        }
    }
}

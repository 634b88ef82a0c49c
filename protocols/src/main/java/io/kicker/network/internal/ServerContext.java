package io.kicker.network.internal;

import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.network.Wire;
import io.kicker.network.shared.Transport;
import io.netty.channel.Channel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What the two protocols of one server share. Closing the transport closes all their sockets. */
public record ServerContext(
        Source source,
        Network network,
        ServerResources resources,
        Transport transport,
        ClientStatistics statistics,
        @Nullable Wire wire) {

    public Settings settings() {
        return resources.settings();
    }

    /**
     * Accepts clients, up to the limit, and puts the wire in front of each if there is one.
     *
     * @return the TCP port, which is another than the preferred one if that was taken
     */
    public int listen(
            Protocol protocol,
            Framing framing,
            List<InetAddress> interfaces,
            int preferredPort,
            Supplier<ServerConnection> connections)
            throws IOException {
        var open = new AtomicInteger();
        List<Channel> listeners = transport.listen(interfaces, preferredPort, socket -> {
            socket.closeFuture().addListener(closed -> open.decrementAndGet());
            if (open.incrementAndGet() > settings().get(ServerResources.CONNECTIONS)
                    && !transport.handshakes().dismissOne(protocol)) {
                refuse(socket);
                return;
            }
            if (wire != null) {
                Wire.Tap tap = wire.open(protocol, (InetSocketAddress) socket.remoteAddress());
                socket.pipeline()
                        .addLast(new WireHandler(tap, framing, settings().get(TcpConnection.MESSAGE_BYTES)));
            }
            ServerConnection connection = connections.get();
            socket.pipeline().addLast(connection);
            ClientStatistics.Client client =
                    statistics.arrive(protocol, (InetSocketAddress) socket.remoteAddress(), connection);
            transport.handshakes().add(protocol, connection);
            socket.closeFuture().addListener(closed -> {
                transport.handshakes().remove(protocol, connection);
                statistics.depart(client);
            });
        });
        return ((InetSocketAddress) listeners.get(0).localAddress()).getPort();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // there is nothing to do about a failed close
    private void refuse(Channel socket) {
        LoggerFactory.getLogger(ServerContext.class)
                .warn(
                        "Refusing {}: there are {} already",
                        socket.remoteAddress(),
                        settings().describe(ServerResources.CONNECTIONS, "clients"));
        socket.close();
    }
}

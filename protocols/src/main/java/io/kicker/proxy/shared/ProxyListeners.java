package io.kicker.proxy.shared;

import io.kicker.channel.Protocol;
import io.kicker.limit.Settings;
import io.kicker.network.Wire;
import io.kicker.network.internal.DatagramHandler;
import io.kicker.network.internal.ServerResources;
import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One protocol's TCP listeners: one for each port at which the target host has a server. */
final class ProxyListeners {
    private static final Logger LOG = LoggerFactory.getLogger(ProxyListeners.class);
    private static final int MAX_ROUTES = 256;

    final Context context;
    final Protocol protocol;

    private final Executor opener;
    private final Map<Integer, Integer> ownPorts = new ConcurrentHashMap<>();
    private final AtomicInteger connections = new AtomicInteger();

    record Context(Transport transport, Wire wire, Settings settings, InetAddress listenAt, InetAddress target) {}

    /** Opening a listener waits for the transport's loop, so it needs another thread: the opener. */
    ProxyListeners(Context context, Protocol protocol, Executor opener) {
        this.context = context;
        this.protocol = protocol;
        this.opener = opener;
    }

    /** Listens for one server, and returns the port. It must not be called on the transport's loop. */
    int open(int serverPort, int wantedPort) throws IOException {
        var server = new InetSocketAddress(context.target(), serverPort);
        Channel listener = context.transport()
                .listen(new InetSocketAddress(context.listenAt(), wantedPort), client -> accept(client, server));
        int port = ((InetSocketAddress) listener.localAddress()).getPort();
        ownPorts.put(serverPort, port);
        return port;
    }

    /** A socket to search the target from, which hears that host alone. */
    Channel searchSocket(Transport transport, EventLoop loop, Consumer<DatagramPacket> replies) throws IOException {
        boolean loopback = context.target().isLoopbackAddress();
        var own = new InetSocketAddress(loopback ? Addresses.LOOPBACK : Addresses.WILDCARD, 0);
        return transport.bindDatagrams(loop, own, false, DatagramHandler.of(packet -> {
            if (loopback || packet.sender().getAddress().equals(context.target())) {
                replies.accept(packet);
            }
        }));
    }

    /** The port that leads to a server. On the opener's thread, it is opened if need be. */
    OptionalInt find(int serverPort) {
        Integer known = ownPorts.get(serverPort);
        if (known != null) {
            return OptionalInt.of(known);
        } else if (context.transport().isOnLoop()) {
            opener.execute(() -> find(serverPort)); // ready for the client's next search
            return OptionalInt.empty();
        } else if (ownPorts.size() >= MAX_ROUTES) {
            LOG.warn("Not relaying to port {}: the proxy has {} {} ports already", serverPort, MAX_ROUTES, protocol);
            return OptionalInt.empty();
        }
        try {
            return OptionalInt.of(open(serverPort, 0));
        } catch (IOException e) {
            LOG.warn("Not relaying to port {}: {}", serverPort, e.getMessage());
            return OptionalInt.empty();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // there is nothing to do about a failed close
    private void accept(Channel client, InetSocketAddress server) {
        client.closeFuture().addListener(closed -> connections.decrementAndGet());
        if (connections.incrementAndGet() > context.settings().get(ServerResources.CONNECTIONS)) {
            LOG.warn("Refusing {}: too many clients (EPICS_KICKER_MAX_CONNECTIONS)", client.remoteAddress());
            client.close();
        } else {
            Relay.start(this, client, server);
        }
    }
}

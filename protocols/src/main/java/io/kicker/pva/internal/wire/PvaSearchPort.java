package io.kicker.pva.internal.wire;

import io.kicker.network.internal.Addresses;
import io.kicker.network.internal.Transport;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The UDP port for searches and beacons, which all pvAccess programs on a host share.
 *
 * <p>The kernel gives a unicast datagram to just one of them. Whoever gets such a search therefore passes it on to a
 * multicast group on loopback, tagged with the address at which it arrived. Clients, which bind the port for beacons,
 * must do so too.
 */
public final class PvaSearchPort implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PvaSearchPort.class);
    private static final InetAddress LOCAL_GROUP = NetUtil.createInetAddressFromIpAddressString("224.0.0.128");
    private static final InetAddress LOOPBACK_BROADCAST =
            NetUtil.createInetAddressFromIpAddressString("127.255.255.255");

    private final Transport transport;
    private final EventLoop loop;
    private final Listener listener;
    private final List<Channel> sockets = new CopyOnWriteArrayList<>();
    private final List<Channel> interfaceSockets = new CopyOnWriteArrayList<>();
    private volatile int port;
    private volatile @Nullable Channel forwarder;

    /** Hears what arrives, on the port's event loop. */
    public interface Listener {
        /** A search, with its reply address spelt out. Answer through the socket, in the byte order. */
        default void search(PvaSearch search, InetSocketAddress sender, Channel socket, ByteOrder order) {}

        default void beacon(PvaBeacon beacon, InetSocketAddress sender) {}
    }

    private PvaSearchPort(Transport transport, EventLoop loop, int port, Listener listener) {
        this.transport = transport;
        this.loop = loop;
        this.port = port;
        this.listener = listener;
    }

    /**
     * Binds the port at some interfaces' addresses, or at {@link Addresses#WILDCARD} alone. It waits, so it must not
     * be called on the loop.
     */
    public static PvaSearchPort open(
            Transport transport, EventLoop loop, List<InetAddress> interfaces, int port, Listener listener)
            throws IOException {
        var opened = new PvaSearchPort(transport, loop, port, listener);
        try {
            for (InetAddress address : interfaces) {
                opened.listenAt(address);
            }
        } catch (IOException e) {
            opened.close();
            throw e;
        }
        try {
            opened.joinLocalGroup();
        } catch (IOException e) {
            LOG.info("Unicast searches cannot be shared with other pvAccess programs: {}", e.getMessage());
        }
        return opened;
    }

    public int port() {
        return port;
    }

    /** One socket for each interface, to send beacons from. */
    public List<Channel> interfaceSockets() {
        return List.copyOf(interfaceSockets);
    }

    private void listenAt(InetAddress address) throws IOException {
        Channel socket = bind(address, null);
        interfaceSockets.add(socket);
        port = ((InetSocketAddress) socket.localAddress()).getPort();
        for (InetAddress broadcast : broadcastsOf(address)) {
            try {
                bind(broadcast, address);
            } catch (IOException e) {
                LOG.debug("Broadcasts to {} will not be heard: {}", broadcast, e.getMessage());
            }
        }
    }

    /** The broadcast addresses that reach an interface; none for the wildcard, which hears them all anyway. */
    public static List<InetAddress> broadcastsOf(InetAddress address) {
        if (address.equals(Addresses.LOOPBACK)) {
            return List.of(LOOPBACK_BROADCAST);
        }
        return Addresses.broadcastingInterfaces().stream()
                .filter(candidate -> candidate.getAddress().equals(address))
                .map(InterfaceAddress::getBroadcast)
                .toList();
    }

    private DatagramChannel bind(InetAddress address, @Nullable InetAddress servedInterface) throws IOException {
        var receiver = new Receiver(servedInterface == null ? address : servedInterface);
        DatagramChannel socket = transport.bindDatagrams(loop, new InetSocketAddress(address, port), true, receiver);
        sockets.add(socket);
        return socket;
    }

    private void joinLocalGroup() throws IOException {
        NetworkInterface loopback = NetworkInterface.getByInetAddress(Addresses.LOOPBACK);
        if (loopback == null) {
            throw new IOException("there is no loopback interface");
        }
        // A socket of its own, so that the copies it sends are recognised when they come back.
        Channel sender = transport.bindDatagrams(
                loop, new InetSocketAddress(Addresses.LOOPBACK, 0), false, new Receiver(Addresses.LOOPBACK));
        sockets.add(sender);
        sender.config().setOption(ChannelOption.IP_MULTICAST_IF, loopback);
        forwarder = sender;
        var member = socketFor(Addresses.WILDCARD) instanceof DatagramChannel wildcard
                ? wildcard
                : bind(LOCAL_GROUP, Addresses.LOOPBACK);
        var joined = member.joinGroup(new InetSocketAddress(LOCAL_GROUP, port), loopback);
        if (!joined.awaitUninterruptibly().isSuccess()) {
            throw new IOException(joined.cause());
        }
    }

    /** The socket that serves a local address, if any does. */
    private @Nullable Channel socketFor(InetAddress address) {
        for (Channel socket : interfaceSockets) {
            InetAddress bound = ((InetSocketAddress) socket.localAddress()).getAddress();
            if (bound.isAnyLocalAddress() || bound.equals(address)) {
                return socket;
            }
        }
        return null;
    }

    /** Java cannot ask where a datagram was sent to, but it is nearly always the address that an answer leaves from. */
    private static InetAddress addressFacing(InetSocketAddress peer) {
        if (peer.getAddress().isLoopbackAddress()) {
            return Addresses.LOOPBACK;
        }
        try (var probe = new DatagramSocket()) {
            probe.connect(peer); // This only looks up the route.
            return probe.getLocalAddress();
        } catch (IOException e) {
            return Addresses.WILDCARD;
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // there is nothing to do about a failed close
    public void close() {
        sockets.forEach(Channel::close);
    }

    /** Reads one socket. */
    private final class Receiver extends SimpleChannelInboundHandler<DatagramPacket> {
        private final InetAddress servedInterface;
        private @Nullable InetAddress originTag;
        private InetAddress lastPeer = Addresses.LOOPBACK;
        private InetAddress facingLastPeer = Addresses.LOOPBACK;

        Receiver(InetAddress servedInterface) {
            this.servedInterface = servedInterface;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
            Channel own = forwarder;
            if (own == null || !packet.sender().equals(own.localAddress())) {
                originTag = null;
                Datagrams.read(packet, message -> receive(message, packet.sender()));
            }
        }

        private void receive(MessageReader message, InetSocketAddress sender) {
            switch (message.command()) {
                case PvaCommand.BEACON -> listener.beacon(PvaBeacon.read(message), sender);
                case PvaCommand.SEARCH -> receive(PvaSearch.read(message), sender, message.order());
                // The sender need not be loopback: pvAccessCPP forwards from the interface that received the search.
                case PvaCommand.ORIGIN_TAG -> originTag = message.readAddress();
                default -> {}
            }
        }

        private void receive(PvaSearch received, InetSocketAddress sender, ByteOrder order) {
            PvaSearch search = received.sentBy(sender);
            InetAddress tag = originTag;
            Channel socket = socketFor(tag == null || tag.isAnyLocalAddress() ? servedInterface : tag);
            if (socket != null) {
                listener.search(search, sender, socket, order);
            }
            if (tag == null && received.has(PvaSearch.UNICAST) && sender.getAddress() instanceof Inet4Address) {
                forward(search, sender, order);
            }
        }

        private void forward(PvaSearch search, InetSocketAddress sender, ByteOrder order) {
            Channel socket = forwarder;
            if (socket != null) {
                InetAddress origin = arrivalAddress(sender);
                Datagrams.sendAsClient(socket, new InetSocketAddress(LOCAL_GROUP, port), out -> {
                    out.order(order)
                            .begin(PvaCommand.ORIGIN_TAG)
                            .writeAddress(origin)
                            .end();
                    search.write(out);
                });
            }
        }

        private InetAddress arrivalAddress(InetSocketAddress sender) {
            if (!servedInterface.isAnyLocalAddress()) {
                return servedInterface;
            }
            if (!sender.getAddress().equals(lastPeer)) {
                lastPeer = sender.getAddress();
                facingLastPeer = addressFacing(sender);
            }
            return facingLastPeer;
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.debug("Trouble on the pvAccess search port", cause);
        }
    }
}

package io.kicker.pva.shared;

import io.kicker.network.internal.DatagramHandler;
import io.kicker.network.internal.OwnAddresses;
import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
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

    private final Transport transport;
    private final EventLoop loop;
    private final Listener listener;
    private final List<Channel> sockets = new CopyOnWriteArrayList<>();
    private final List<Channel> interfaceSockets = new CopyOnWriteArrayList<>();
    private final OwnAddresses ownAddresses = new OwnAddresses();
    private volatile int port;
    private volatile @Nullable Channel forwarder;

    /** Hears what arrives, on the port's event loop. */
    public interface Listener {
        /**
         * A search, with its reply address spelt out. Answer through the socket, in the byte order.
         *
         * @param self the address for the answer to name; the wildcard if the one that it leaves from will do
         */
        default void search(PvaSearch search, InetAddress self, Channel socket, ByteOrder order) {}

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
        // Makes a datagram's recipient the address that it was sent to. Other transports than epoll pass this over.
        socket.config().setOption(EpollChannelOption.IP_RECVORIGDSTADDR, true);
        interfaceSockets.add(socket);
        port = ((InetSocketAddress) socket.localAddress()).getPort();
        for (InetAddress broadcast : Addresses.broadcastsOf(address)) {
            try {
                bind(broadcast, address);
            } catch (IOException e) {
                LOG.debug("Broadcasts to {} will not be heard: {}", broadcast, e.getMessage());
            }
        }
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

    /** The address that a datagram to a peer leaves from. */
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
    private final class Receiver extends DatagramHandler {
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
                Datagrams.read(packet, message -> receive(message, packet));
            }
        }

        private void receive(MessageReader message, DatagramPacket packet) {
            switch (message.command()) {
                case PvaCommand.BEACON -> listener.beacon(PvaBeacon.read(message), packet.sender());
                case PvaCommand.SEARCH -> receive(PvaSearch.read(message), packet, message.order());
                // The sender need not be loopback: pvAccessCPP forwards from the interface that received the search.
                case PvaCommand.ORIGIN_TAG -> originTag = message.readAddress();
                default -> {}
            }
        }

        private void receive(PvaSearch received, DatagramPacket packet, ByteOrder order) {
            PvaSearch search = received.sentBy(packet.sender());
            InetAddress tag = originTag;
            InetAddress arrival = tag == null && received.has(PvaSearch.UNICAST) ? arrivalAddress(packet) : tag;
            Channel socket = socketFor(tag == null || tag.isAnyLocalAddress() ? servedInterface : tag);
            if (socket != null) {
                listener.search(search, addressToName(socket, arrival, search.replyTo()), socket, order);
            }
            if (tag == null && arrival != null && packet.sender().getAddress() instanceof Inet4Address) {
                forward(search, arrival, order);
            }
        }

        /** The address that the client asked, unless the answer leaves from it anyway: then it also passes NAT. */
        private InetAddress addressToName(Channel socket, @Nullable InetAddress arrival, InetSocketAddress client) {
            InetAddress bound = ((InetSocketAddress) socket.localAddress()).getAddress();
            boolean second = bound.isAnyLocalAddress()
                    && arrival != null
                    && ownAddresses.contains(arrival)
                    && !arrival.equals(facing(client));
            return second ? Objects.requireNonNull(arrival) : bound;
        }

        private void forward(PvaSearch search, InetAddress origin, ByteOrder order) {
            Channel socket = forwarder;
            if (socket != null) {
                Datagrams.sendAsClient(socket, new InetSocketAddress(LOCAL_GROUP, port), out -> {
                    out.order(order)
                            .begin(PvaCommand.ORIGIN_TAG)
                            .writeAddress(origin)
                            .end();
                    search.write(out);
                });
            }
        }

        /** Null for a broadcast that its sender, on another subnet, took for a host's address. */
        private @Nullable InetAddress arrivalAddress(DatagramPacket packet) {
            if (!servedInterface.isAnyLocalAddress()) {
                return servedInterface;
            }
            InetAddress recipient = packet.recipient().getAddress();
            if (recipient.isAnyLocalAddress()) {
                // Only epoll tells, but it is nearly always this one.
                return facing(packet.sender());
            }
            return ownAddresses.contains(recipient) ? recipient : null;
        }

        private InetAddress facing(InetSocketAddress peer) {
            if (!peer.getAddress().equals(lastPeer)) {
                lastPeer = peer.getAddress();
                facingLastPeer = addressFacing(peer);
            }
            return facingLastPeer;
        }
    }
}

package io.kicker.drivers.port.internal.line;

import io.kicker.drivers.port.internal.FarEnd;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.ReferenceCountUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One TCP connection or UDP socket of a port. It belongs to the port's loop. */
final class SocketConnection extends ChannelInboundHandlerAdapter implements FarEnd.Connection {
    // An instrument that loses power says nothing, so the connection is probed. It is given up after this long without
    // an acknowledgement, which also keeps an old write from arriving when the cable is plugged in again.
    private static final int DEAD_MILLIS = 20_000;
    private static final int PROBE_SECONDS = 5;

    private static final int LARGEST_DATAGRAM = 65_535;

    /** So that an instrument that babbles leaves the loop to the other ports. */
    private static final int READS_IN_A_ROW = 4;

    private final HostInfo target;
    private final EventLoop loop;
    private final FarEnd.Receiver receiver;
    private @Nullable InetSocketAddress peer;
    private @Nullable Channel socket;
    private boolean closed;

    SocketConnection(HostInfo target, EventLoop loop, FarEnd.Receiver receiver) {
        this.target = target;
        this.loop = loop;
        this.receiver = receiver;
    }

    void open(InetAddress address) {
        if (closed) {
            return;
        }
        peer = new InetSocketAddress(address, target.port());
        var bootstrap = new Bootstrap()
                .group(loop)
                .handler(this)
                .option(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT);
        bootstrap.option(
                ChannelOption.SO_REUSEADDR, target.sharesPort() || (!target.isUdp() && target.localPort() != 0));
        if (target.sharesPort() && Epoll.isAvailable()) {
            bootstrap.option(EpollChannelOption.SO_REUSEPORT, true);
        }
        // A port for an instrument on this host listens nowhere else.
        InetAddress loopback = target.broadcasts() ? InetAddress.getLoopbackAddress() : address;
        var local = new InetSocketAddress(address.isLoopbackAddress() ? loopback : null, target.localPort());
        ChannelFuture opening = target.isUdp()
                ? udp(bootstrap).bind(local)
                : tcp(bootstrap).connect(peer, target.localPort() == 0 ? null : local);
        if (opening.cause() != null) {
            // No socket could be made, and Netty would tell a listener on a thread of its own.
            fail(opening.cause());
            return;
        }
        socket = opening.channel();
        whenDone(opening, receiver::opened);
    }

    private static Bootstrap tcp(Bootstrap bootstrap) {
        bootstrap
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.SO_KEEPALIVE, true)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(512, 1024, 1 << 16).maxMessagesPerRead(READS_IN_A_ROW));
        return !Epoll.isAvailable()
                ? bootstrap.channel(NioSocketChannel.class)
                : bootstrap
                        .channel(EpollSocketChannel.class)
                        .option(EpollChannelOption.TCP_KEEPIDLE, PROBE_SECONDS)
                        .option(EpollChannelOption.TCP_KEEPINTVL, PROBE_SECONDS)
                        .option(EpollChannelOption.TCP_USER_TIMEOUT, DEAD_MILLIS);
    }

    /** The socket is not connected, since some instruments answer from another port than they listen on. */
    private Bootstrap udp(Bootstrap bootstrap) {
        return bootstrap
                .channel(Epoll.isAvailable() ? EpollDatagramChannel.class : NioDatagramChannel.class)
                .option(ChannelOption.SO_BROADCAST, target.broadcasts())
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(LARGEST_DATAGRAM).maxMessagesPerRead(READS_IN_A_ROW));
    }

    @Override
    public void send(byte[] bytes) {
        Channel open = Objects.requireNonNull(socket);
        ByteBuf buffer = open.alloc().ioBuffer(bytes.length).writeBytes(bytes);
        whenDone(open.writeAndFlush(target.isUdp() ? new DatagramPacket(buffer, peer) : buffer), receiver::sent);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the listener takes both outcomes
    private void whenDone(ChannelFuture operation, Runnable succeeded) {
        if (operation.isSuccess()) {
            succeeded.run();
            return;
        }
        operation.addListener(ended -> {
            if (ended.isSuccess()) {
                succeeded.run();
            } else {
                fail(ended.cause());
            }
        });
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            if (!(message instanceof DatagramPacket packet)) {
                receiver.received((ByteBuf) message);
            } else if (listensToAll()
                    || packet.sender()
                            .getAddress()
                            .equals(Objects.requireNonNull(peer).getAddress())) {
                receiver.received(packet.content());
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    /** A local port is how a script asks for broadcasts. */
    private boolean listensToAll() {
        return target.broadcasts() || target.localPort() != 0;
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        receiver.closed("the instrument hung up");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(cause);
    }

    /** AMSG is short, so only the system's own words are kept of what Netty says. */
    private void fail(Throwable cause) {
        String text = Objects.requireNonNullElse(cause.getMessage(), "the connection is closed");
        receiver.closed(text.replaceFirst("^.* failed[^:]*: ", "").replaceFirst(": \\S*/.*", ""));
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // nothing is left to do if closing fails
    public void close() {
        closed = true;
        if (socket != null) {
            socket.close();
        }
    }
}

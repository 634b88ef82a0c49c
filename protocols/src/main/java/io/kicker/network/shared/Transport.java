package io.kicker.network.shared;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.DefaultChannelPromise;
import io.netty.channel.DefaultSelectStrategyFactory;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SelectStrategyFactory;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Event loops and the sockets on them: epoll where it is available, and NIO elsewhere. */
public class Transport implements AutoCloseable {
    private static final int LARGEST_DATAGRAM = 65_535;
    private static final int DATAGRAM_BACKLOG_BYTES = 4 << 20;
    private static final WriteBufferWaterMark UNSENT_BYTES = new WriteBufferWaterMark(128 << 10, 256 << 10);

    static {
        // For its channels' ids Netty would look for a hardware address, and warn on a host that has only loopback.
        byte[] machine = new byte[8];
        ThreadLocalRandom.current().nextBytes(machine);
        System.getProperties()
                .putIfAbsent("io.netty.machineId", HexFormat.ofDelimiter(":").formatHex(machine));
    }

    private final boolean epoll = Epoll.isAvailable();
    private final EventLoopGroup loops;
    private final PendingHandshakes handshakes = new PendingHandshakes();
    private volatile boolean closed;

    /** Threads start when they are first needed. */
    public Transport(String threadName, int threads) {
        this(threadName, threads, false);
    }

    /** @param spinning whether the loops {@linkplain SpinBeforeSleep spin} before they sleep */
    public Transport(String threadName, int threads, boolean spinning) {
        SelectStrategyFactory waiting = spinning ? SpinBeforeSleep::new : DefaultSelectStrategyFactory.INSTANCE;
        ThreadFactory vital = VitalThread.factory(threadName);
        loops = new MultiThreadIoEventLoopGroup(
                threads,
                (ThreadFactory) loop -> vital.newThread(() -> runUntilClosed(loop)),
                epoll
                        ? EpollIoHandler.newFactory(0, waiting)
                        : NioIoHandler.newFactory(SelectorProvider.provider(), waiting));
    }

    /** Netty only logs the error that ends a loop, and nobody would know that its sockets are dead. */
    private void runUntilClosed(Runnable loop) {
        loop.run();
        if (!closed) {
            throw new IllegalStateException("its event loop has ended");
        }
    }

    /** For a stand-in that has no sockets. */
    protected Transport(EventLoopGroup loops) {
        this.loops = loops;
    }

    public EventLoopGroup loops() {
        return loops;
    }

    public PendingHandshakes handshakes() {
        return handshakes;
    }

    /** Whether the calling thread is one of the loops, and so must not wait for them. */
    public boolean isOnLoop() {
        for (EventExecutor loop : loops) {
            if (loop.inEventLoop()) {
                return true;
            }
        }
        return false;
    }

    /** Listens on one TCP port at each address. If that port is taken, it takes any that is free, as Base does. */
    public List<Channel> listen(List<InetAddress> addresses, int preferredPort, Consumer<Channel> accepted)
            throws IOException {
        try {
            return listenOnAll(addresses, preferredPort, accepted);
        } catch (IOException taken) {
            return listenOnAll(addresses, 0, accepted);
        }
    }

    private List<Channel> listenOnAll(List<InetAddress> addresses, int firstPort, Consumer<Channel> accepted)
            throws IOException {
        var listeners = new ArrayList<Channel>();
        int port = firstPort;
        try {
            for (InetAddress address : addresses) {
                Channel listener = listen(new InetSocketAddress(address, port), accepted);
                listeners.add(listener);
                port = ((InetSocketAddress) listener.localAddress()).getPort();
            }
            return listeners;
        } catch (IOException e) {
            listeners.forEach(listener -> listener.close().awaitUninterruptibly());
            throw e;
        }
    }

    /** Listens at exactly this address. {@code accepted} fills each new connection's pipeline. */
    public Channel listen(InetSocketAddress address, Consumer<Channel> accepted) throws IOException {
        var bootstrap = new ServerBootstrap()
                .group(loops)
                .handler(new DescriptorGuard(handshakes::dismissOne))
                .childHandler(stream(accepted));
        SocketProtocolFamily family = familyOf(address);
        bootstrap.channelFactory(() -> epoll
                ? new EpollServerSocketChannel(family)
                : new NioServerSocketChannel(SelectorProvider.provider(), family));
        return bound(bootstrap.bind(address), "TCP", address);
    }

    /** Connects on the given loop. {@code connecting} fills the pipeline. */
    public ChannelFuture connect(EventLoop loop, InetSocketAddress server, Consumer<Channel> connecting) {
        var bootstrap = new Bootstrap()
                .group(loop)
                .channel(epoll ? EpollSocketChannel.class : NioSocketChannel.class)
                .handler(stream(connecting));
        return toldOn(loop, bootstrap.connect(server));
    }

    /**
     * Starts to bind a UDP socket that may broadcast.
     *
     * @param shared whether other processes may bind the same port
     */
    public ChannelFuture openDatagrams(
            EventLoop loop, InetSocketAddress address, boolean shared, ChannelHandler handler) {
        var bootstrap = new Bootstrap()
                .group(loop)
                .option(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(LARGEST_DATAGRAM).maxMessagesPerRead(64))
                .option(ChannelOption.SO_RCVBUF, DATAGRAM_BACKLOG_BYTES)
                .option(ChannelOption.SO_BROADCAST, true)
                .option(ChannelOption.SO_REUSEADDR, shared)
                .handler(handler);
        SocketProtocolFamily family = familyOf(address);
        bootstrap.channelFactory(() -> epoll ? new EpollDatagramChannel(family) : new NioDatagramChannel(family));
        return toldOn(loop, bootstrap.bind(address));
    }

    /** If no socket could be made, as when descriptors run out, Netty would tell listeners on a thread of its own. */
    static ChannelFuture toldOn(EventLoop loop, ChannelFuture opening) {
        Throwable cause = opening.cause();
        return cause == null ? opening : new DefaultChannelPromise(opening.channel(), loop).setFailure(cause);
    }

    /** As {@link #openDatagrams}, and waits. */
    public DatagramChannel bindDatagrams(
            EventLoop loop, InetSocketAddress address, boolean shared, ChannelHandler handler) throws IOException {
        return (DatagramChannel) bound(openDatagrams(loop, address, shared, handler), "UDP", address);
    }

    private static SocketProtocolFamily familyOf(InetSocketAddress address) {
        return address.getAddress() instanceof Inet6Address ? SocketProtocolFamily.INET6 : SocketProtocolFamily.INET;
    }

    private static Channel bound(ChannelFuture binding, String kind, InetSocketAddress address) throws IOException {
        if (!binding.awaitUninterruptibly().isSuccess()) {
            throw new IOException(
                    "cannot listen on " + kind + " " + address.getHostString() + ":" + address.getPort() + ": "
                            + binding.cause().getMessage(),
                    binding.cause());
        }
        return binding.channel();
    }

    private static ChannelHandler stream(Consumer<Channel> setUp) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel socket) {
                socket.config()
                        .setAllocator(PooledByteBufAllocator.DEFAULT)
                        .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(1 << 10, 16 << 10, 256 << 10))
                        .setWriteBufferWaterMark(UNSENT_BYTES);
                socket.config().setOption(ChannelOption.TCP_NODELAY, true);
                socket.config().setOption(ChannelOption.SO_KEEPALIVE, true);
                setUp.accept(socket);
            }
        };
    }

    /** Closes every socket and ends the threads. It waits for that, unless it is called on one of them. */
    @Override
    public void close() {
        closed = true;
        var ended = loops.shutdownGracefully(0, 2, TimeUnit.SECONDS);
        if (!isOnLoop()) {
            ended.awaitUninterruptibly(5, TimeUnit.SECONDS);
        }
    }
}

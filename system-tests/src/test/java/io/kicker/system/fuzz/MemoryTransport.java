package io.kicker.system.fuzz;

import io.kicker.network.shared.Transport;
import io.netty.buffer.ByteBufAllocatorMetric;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoop;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramChannel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A transport with no sockets and no threads. Whatever is sent, to whichever address, stays in a queue, and tasks run
 * when the caller says so.
 */
final class MemoryTransport extends Transport {
    private final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(false, true);
    private final Map<Integer, Consumer<Channel>> listeners = new HashMap<>();
    private final List<EmbeddedChannel> all = new ArrayList<>();
    private final List<MemorySocket> dialled = new ArrayList<>();
    private final List<MemorySocket> datagramSockets = new ArrayList<>();

    MemoryTransport() {
        this(new EmbeddedChannel());
    }

    private MemoryTransport(EmbeddedChannel timekeeper) {
        super(timekeeper.eventLoop());
        timekeeper.freezeTime();
        all.add(timekeeper);
    }

    @Override
    public Channel listen(InetSocketAddress address, Consumer<Channel> accepted) {
        listeners.put(address.getPort(), accepted);
        return open(address, socket -> {});
    }

    @Override
    public ChannelFuture connect(EventLoop loop, InetSocketAddress server, Consumer<Channel> connecting) {
        MemorySocket socket = open(MemorySocket.PEER, connecting);
        dialled.add(socket);
        return socket.newSucceededFuture();
    }

    @Override
    public ChannelFuture openDatagrams(
            EventLoop loop, InetSocketAddress address, boolean shared, ChannelHandler handler) {
        MemorySocket socket = open(address, opened -> opened.pipeline().addLast(handler));
        datagramSockets.add(socket);
        return socket.newSucceededFuture();
    }

    @Override
    public DatagramChannel bindDatagrams(
            EventLoop loop, InetSocketAddress address, boolean shared, ChannelHandler handler) {
        return ((MemorySocket) openDatagrams(loop, address, shared, handler).channel()).asDatagramChannel();
    }

    /** A server's end of a new connection to one of its ports. */
    MemorySocket accept(int port) {
        return open(new InetSocketAddress(MemorySocket.PEER.getAddress(), port), listeners.get(port));
    }

    /** A client's ends of the connections that it has made. */
    List<MemorySocket> dialled() {
        return List.copyOf(dialled);
    }

    List<MemorySocket> datagramSockets() {
        return List.copyOf(datagramSockets);
    }

    private MemorySocket open(InetSocketAddress address, Consumer<Channel> setUp) {
        var socket = new MemorySocket(address, allocator);
        all.add(socket);
        socket.open(setUp);
        return socket;
    }

    /** Runs the tasks that are due, and those that they cause. */
    void settle() {
        // A task of one loop may give another loop a task, and that one the first.
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < all.size(); i++) {
                all.get(i).runPendingTasks();
                all.get(i).checkException();
            }
        }
    }

    void advance(Duration time) {
        all.forEach(socket -> socket.advanceTimeBy(time.toNanos(), TimeUnit.NANOSECONDS));
        settle();
    }

    /** Closes the sockets, after which every buffer must have been released. */
    @Override
    public void close() {
        settle();
        for (int i = all.size() - 1; i >= 0; i--) {
            all.get(i).finishAndReleaseAll();
        }
        requireNoLeak();
    }

    void requireNoLeak() {
        ByteBufAllocatorMetric used = allocator.metric();
        if (used.usedHeapMemory() + used.usedDirectMemory() != 0) {
            throw new AssertionError("buffers have leaked: " + used);
        }
    }
}

package io.kicker.services.finder.internal.receiver;

import io.kicker.ioc.service.ServiceContext;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.recsync.internal.Announcement;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Announces the finder to IOCs, and takes their uploads. Only a few upload at a time, and each keeps its turn until it
 * is stored, so memory does not grow with the number that wait. Its state belongs to its event loop.
 */
public final class RecordReceiver implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RecordReceiver.class);
    private static final Limit IOCS = Limit.of("EPICS_KICKER_MAX_RECCEIVER_IOCS", 10_000);
    private static final Limit UPLOAD_BYTES = Limit.ofHeap("EPICS_KICKER_MAX_RECCEIVER_BYTES", 4, Long.MAX_VALUE);
    private static final int UPLOADS_AT_ONCE = 20;
    private static final int WARNINGS_PER_TICK = 10;

    /** Between announcements, and between pings. */
    private static final Duration TICK = Duration.ofSeconds(15);

    final int key = ThreadLocalRandom.current().nextInt();

    private final Clock clock;
    private final Settings settings;
    private final ReceiverOptions options;
    private final ReceiverWriter writer;
    private final DatagramChannel announcer = DatagramChannel.open(StandardProtocolFamily.INET);
    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("kicker-recceiver", true), NioIoHandler.newFactory());
    private final Set<CasterCircuit> circuits = new HashSet<>();
    private final Set<CasterCircuit> waiting = new LinkedHashSet<>();
    private final List<Upload> uploads = new ArrayList<>();
    private int warnings;

    private RecordReceiver(ServiceContext context, Store store, ReceiverOptions options) throws IOException {
        this.options = options;
        clock = context.clock();
        settings = context.settings();
        writer = new ReceiverWriter(new ReceivedItems(store, options));
    }

    public static RecordReceiver start(ServiceContext context, Store store, ReceiverOptions options)
            throws IOException {
        var receiver = new RecordReceiver(context, store, options);
        try {
            int port = receiver.listen();
            receiver.onLoop(() -> receiver.tick(port));
            return receiver;
        } catch (IOException e) {
            // The writer is left alone: another receiver may have this address, and the active items.
            receiver.closeSockets();
            throw new IOException("the recceiver cannot listen at " + options.listen() + ": " + e.getMessage(), e);
        }
    }

    private int listen() throws IOException {
        // IOCs connect to the address that an announcement came from.
        announcer
                .setOption(StandardSocketOptions.SO_BROADCAST, true)
                .bind(new InetSocketAddress(options.listen().getAddress(), 0))
                .configureBlocking(false);
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel socket) {
                        accept(socket);
                    }
                })
                .bind(options.listen())
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(bound.cause().getMessage(), bound.cause());
        }
        return ((InetSocketAddress) bound.channel().localAddress()).getPort();
    }

    private void accept(SocketChannel socket) {
        if (circuits.size() >= settings.get(IOCS)) {
            warn("The recceiver refuses " + socket.remoteAddress() + ": it has " + settings.describe(IOCS, "IOCs"));
            var unused = socket.close();
            return;
        }
        var circuit = new CasterCircuit(this, socket);
        circuits.add(circuit);
        socket.pipeline().addLast(circuit);
    }

    private void tick(int port) {
        clock.schedule(TICK, () -> onLoop(() -> tick(port)));
        warnings = 0;
        writer.tick();
        List.copyOf(circuits).forEach(CasterCircuit::tick);
        for (InetSocketAddress to : options.announce()) {
            try {
                announcer.send(ByteBuffer.wrap(Announcement.encode(port, key)), to);
            } catch (IOException e) {
                warn("The recceiver cannot announce itself to " + to + ": " + e.getMessage());
            }
        }
    }

    void awaitTurn(CasterCircuit circuit) {
        waiting.add(circuit);
        admit();
    }

    private void admit() {
        while (uploads.size() < UPLOADS_AT_ONCE && !waiting.isEmpty()) {
            CasterCircuit next = waiting.iterator().next();
            waiting.remove(next);
            uploads.add(next.admit(options.infoTags()));
        }
    }

    /** @throws IllegalArgumentException if the uploads together are too large */
    void checkMemory() {
        long bytes = 0;
        for (Upload upload : uploads) {
            bytes += upload.heapBytes();
        }
        settings.check(UPLOAD_BYTES, bytes, "the uploads in progress take more than", "bytes");
    }

    void store(Upload upload, Runnable disconnect) {
        writer.list(upload, () -> onLoop(disconnect), () -> onLoop(() -> release(upload)));
    }

    void closed(CasterCircuit circuit, @Nullable Upload unfinished, @Nullable String listedAs) {
        circuits.remove(circuit);
        waiting.remove(circuit);
        if (unfinished != null) {
            release(unfinished);
        } else if (listedAs != null && !loop.isShuttingDown()) {
            writer.disconnected(listedAs);
        }
    }

    private void release(Upload upload) {
        uploads.remove(upload);
        admit();
    }

    void warn(String message) {
        if (++warnings <= WARNINGS_PER_TICK) {
            LOG.warn("{}", message);
        }
    }

    private synchronized void onLoop(Runnable task) {
        if (!loop.isShuttingDown()) {
            loop.execute(task);
        }
    }

    private void closeSockets() {
        synchronized (this) {
            var unused = loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
        }
        loop.terminationFuture().awaitUninterruptibly();
        try {
            announcer.close();
        } catch (IOException e) {
            LOG.debug("The recceiver's socket did not close", e);
        }
    }

    @Override
    public void close() {
        closeSockets();
        writer.close();
    }
}

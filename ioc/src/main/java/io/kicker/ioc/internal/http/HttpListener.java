package io.kicker.ioc.internal.http;

import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.http.Route;
import io.kicker.ioc.http.Routes;
import io.kicker.network.internal.Transport;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.flow.FlowControlHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Serves routes over HTTP or HTTPS, on threads of its own, so that it never delays a PV. */
public final class HttpListener implements Routes, Closeable {
    /** Limits that tests make smaller. */
    record Limits(int connections, int bodyBytes, int allBodiesBytes, Duration patience) {
        static final Limits DEFAULT = new Limits(1_000, 64 << 20, 96 << 20, Duration.ofSeconds(60));
    }

    private static final int WORKERS = 16;
    private static final int MAX_REQUEST_LINE = 64 << 10;
    private static final int MAX_HEADERS = 32 << 10;

    final Limits limits;
    final Gate gate;
    final Router router = new Router();
    final ThreadPoolExecutor workers;

    /** The bytes of request bodies that may yet be held. */
    final Semaphore bodyBudget;

    private final HttpOptions options;
    private final @Nullable SslContext tls;
    private final Semaphore connections;
    private final Transport transport;
    private @Nullable Channel socket;

    /** Routes may be added from now on, and are served from {@link #start}. */
    public HttpListener(HttpOptions options) throws IOException {
        this(options, Limits.DEFAULT);
    }

    HttpListener(HttpOptions options, Limits limits) throws IOException {
        this.options = options;
        this.limits = limits;
        Tls identity = options.certificate().isEmpty()
                ? null
                : Tls.load(options.certificate().get());
        tls = identity == null ? null : identity.context();
        gate = new Gate(options, identity == null ? List.of() : identity.hostNames());
        bodyBudget = new Semaphore(limits.allBodiesBytes());
        connections = new Semaphore(limits.connections());
        workers = new ThreadPoolExecutor(
                WORKERS,
                WORKERS,
                1,
                TimeUnit.MINUTES,
                new ArrayBlockingQueue<>(limits.connections()),
                new DefaultThreadFactory("kicker-http-worker", true));
        workers.allowCoreThreadTimeOut(true);
        transport = new Transport("kicker-http", 1);
    }

    @Override
    public void add(String path, Route route) {
        router.add(path, route);
    }

    /** Starts to listen, and tells where. */
    public URI start() throws IOException {
        socket = transport.listen(options.address(), this::accept);
        String address = NetUtil.toSocketAddressString(
                NetUtil.toAddressString(options.address().getAddress()),
                ((InetSocketAddress) socket.localAddress()).getPort());
        return URI.create((tls == null ? "http://" : "https://") + address + "/");
    }

    private void accept(Channel client) {
        if (!connections.tryAcquire()) {
            client.close().addListener(closed -> {});
            return;
        }
        client.closeFuture().addListener(closed -> connections.release());
        if (tls != null) {
            client.pipeline().addLast(tls.newHandler(client.alloc()));
        }
        var decoding = new HttpDecoderConfig()
                .setMaxInitialLineLength(MAX_REQUEST_LINE)
                .setMaxHeaderSize(MAX_HEADERS)
                .setMaxChunkSize(64 << 10);
        client.pipeline()
                .addLast(
                        new HttpServerCodec(decoding), new FlowControlHandler(), new HttpConnection(this, tls != null));
    }

    /** Takes no more requests, and gives those under way a moment to end. */
    @Override
    public void close() {
        if (workers.isShutdown()) {
            return;
        } else if (socket != null) {
            socket.close().awaitUninterruptibly();
        }
        workers.shutdown();
        try {
            workers.awaitTermination(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        transport.close();
        workers.shutdownNow();
    }
}

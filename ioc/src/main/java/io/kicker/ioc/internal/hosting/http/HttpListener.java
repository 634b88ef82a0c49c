package io.kicker.ioc.internal.hosting.http;

import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.http.Route;
import io.kicker.ioc.http.Routes;
import io.kicker.ioc.http.WebSocketSession;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.network.shared.Transport;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.flow.FlowControlHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves routes over HTTP or HTTPS, on threads of its own, so that it never delays a PV. */
public final class HttpListener implements Routes, Closeable {
    private static final Limit CONNECTIONS = Limit.of("EPICS_KICKER_MAX_HTTP_CONNECTIONS", 1_000, 1_000_000);
    private static final Limit ALL_BODIES = Limit.of("EPICS_KICKER_MAX_HTTP_BUFFERED_BYTES", 96 << 20);
    private static final Limit IDLE = Limit.of("EPICS_KICKER_MAX_HTTP_IDLE_SECONDS", 60, 1_000_000);

    private static final Logger LOG = LoggerFactory.getLogger(HttpListener.class);
    private static final int WORKERS = 16;
    private static final int MAX_REQUEST_LINE = 64 << 10;
    private static final int MAX_HEADERS = 32 << 10;

    final Settings settings;
    final Duration timeout;
    final int largestBody;
    final OriginCheck originCheck;
    final Router router = new Router();
    final ThreadPoolExecutor workers;
    final WebSockets webSockets;

    /** The bytes of request bodies that may yet be held. */
    final Semaphore bodyBudget;

    private final HttpOptions options;
    private final @Nullable SslContext tls;
    private final Semaphore connections;
    private final Transport transport;
    private @Nullable Channel socket;

    /** Routes may be added from now on, and are served from {@link #start}. The variables may set limits. */
    public HttpListener(HttpOptions options, Settings settings) throws IOException {
        this.options = options;
        this.settings = settings;
        timeout = Duration.ofSeconds(settings.get(IDLE));
        largestBody = settings.get(HttpConnection.BODY);
        Tls identity = options.certificate().isEmpty()
                ? null
                : Tls.load(options.certificate().get());
        tls = identity == null ? null : identity.context();
        originCheck = new OriginCheck(options, identity == null ? List.of() : identity.hostNames());
        bodyBudget = new Semaphore(settings.get(ALL_BODIES));
        connections = new Semaphore(settings.get(CONNECTIONS));
        workers = new ThreadPoolExecutor(
                WORKERS,
                WORKERS,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(settings.get(CONNECTIONS)),
                new DefaultThreadFactory("kicker-http-worker", true));
        workers.allowCoreThreadTimeOut(true);
        webSockets = new WebSockets(settings, timeout);
        transport = new Transport("kicker-http", 1);
    }

    @Override
    public HttpOptions options() {
        return options;
    }

    @Override
    public void add(String path, Route route) {
        router.add(path, route);
    }

    @Override
    public void setFrontPage(Route route) {
        router.setFrontPage(route);
    }

    @Override
    public void addWebSocket(String path, Function<InetAddress, WebSocketSession> endpoint) {
        webSockets.add(path, endpoint);
    }

    /** Starts to listen, and tells where. */
    public URI start() throws IOException {
        InetSocketAddress wanted = options.address();
        socket = options.takesAnyPort()
                ? transport
                        .listen(List.of(wanted.getAddress()), wanted.getPort(), this::accept)
                        .get(0)
                : transport.listen(wanted, this::accept);
        String address = NetUtil.toSocketAddressString(
                NetUtil.toAddressString(options.address().getAddress()),
                ((InetSocketAddress) socket.localAddress()).getPort());
        return URI.create((tls == null ? "http://" : "https://") + address + "/");
    }

    private void accept(Channel client) {
        if (!connections.tryAcquire()) {
            LOG.warn(
                    "Refusing {}: there are {} already",
                    client.remoteAddress(),
                    settings.describe(CONNECTIONS, "HTTP connections"));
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
        webSockets.close();
        workers.shutdownNow();
    }
}

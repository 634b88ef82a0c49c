package io.kicker.ioc.internal.hosting.http;

import io.kicker.ioc.http.WebResponse;
import io.kicker.ioc.http.WebSocketSession;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The paths at which a listener takes WebSockets, and the turning of a request into one. */
final class WebSockets {
    private static final Limit WEB_SOCKETS = Limit.of("EPICS_KICKER_MAX_WEBSOCKETS", 100);
    private static final Limit MESSAGE = Limit.of("EPICS_KICKER_MAX_WEBSOCKET_MESSAGE_BYTES", 256 << 10);

    /** These are not the routes' workers, so that pages which wait for a record cannot delay a health check. */
    private static final int WORKERS = 4;

    private final Map<List<String>, Function<InetAddress, WebSocketSession>> endpoints = new ConcurrentHashMap<>();
    private final ExecutorService workers =
            Executors.newFixedThreadPool(WORKERS, new DefaultThreadFactory("kicker-websocket", true));
    private final Settings settings;
    private final Duration timeout;
    private final Semaphore places;

    WebSockets(Settings settings, Duration timeout) {
        this.settings = settings;
        this.timeout = timeout;
        places = new Semaphore(settings.get(WEB_SOCKETS));
    }

    void add(String path, Function<InetAddress, WebSocketSession> endpoint) {
        endpoints.put(ReceivedRequest.segments(path), endpoint);
    }

    boolean isFor(ReceivedRequest request) {
        return endpoints.containsKey(request.path());
    }

    /**
     * Shakes hands with a request that has passed the {@link OriginCheck}, and takes over its socket.
     *
     * @return the refusal, or null
     */
    @Nullable
    @SuppressWarnings("FutureReturnValueIgnored") // a failed handshake ends the connection
    WebResponse accept(Channel socket, ReceivedRequest request) {
        HttpRequest head = request.head();
        if (!isHandshake(head)) {
            return WebResponse.text(426, "this path takes only WebSockets").withHeader("Sec-WebSocket-Version", "13");
        } else if (!places.tryAcquire()) {
            return WebResponse.text(503, "there are " + settings.describe(WEB_SOCKETS, "WebSockets") + " already");
        }
        WebSocketSession session =
                Objects.requireNonNull(endpoints.get(request.path())).apply(request.peer());
        socket.pipeline()
                .addLast(
                        new WebSocketFrameAggregator(settings.get(MESSAGE)),
                        new WebSocketConnection(session, workers, timeout, places::release));
        var whole = new DefaultFullHttpRequest(head.protocolVersion(), head.method(), head.uri());
        whole.headers().set(head.headers());
        new WebSocketServerHandshaker13(head.uri(), null, false, settings.get(MESSAGE)).handshake(socket, whole);
        return null;
    }

    private static boolean isHandshake(HttpRequest head) {
        HttpHeaders headers = head.headers();
        return head.method().equals(HttpMethod.GET)
                && headers.containsValue(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE, true)
                && headers.contains(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)
                && headers.contains(HttpHeaderNames.SEC_WEBSOCKET_VERSION, "13", false)
                && headers.contains(HttpHeaderNames.SEC_WEBSOCKET_KEY);
    }

    /** Lets the sessions of the sockets that have closed end. */
    void close() {
        workers.shutdown();
    }
}

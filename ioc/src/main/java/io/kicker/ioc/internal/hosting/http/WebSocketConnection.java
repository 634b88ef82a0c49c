package io.kicker.ioc.internal.hosting.http;

import io.kicker.ioc.http.WebSocketSession;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries one {@link WebSocketSession}. Its state belongs to the event loop, and it has at most one task with the workers,
 * so a page costs constant memory however fast it writes and however slowly it reads.
 */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write or close ends the connection
final class WebSocketConnection extends SimpleChannelInboundHandler<WebSocketFrame> {
    private static final Logger LOG = LoggerFactory.getLogger(WebSocketConnection.class);
    private static final long TICK_MILLIS = 100;
    private static final int PINGS_PER_TIMEOUT = 4;

    /** A close frame has room for 123 bytes. */
    private static final int LONGEST_REASON = 120;

    private final WebSocketSession session;
    private final Executor workers;
    private final long timeoutNanos;
    private final Runnable ended;
    private @Nullable String received;
    private boolean working;
    private long lastHeard = System.nanoTime();
    private long lastPing = lastHeard;
    private long lastRoom = lastHeard;

    WebSocketConnection(WebSocketSession session, Executor workers, Duration timeout, Runnable ended) {
        this.session = session;
        this.workers = workers;
        this.ended = ended;
        timeoutNanos = timeout.toNanos();
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        Channel socket = context.channel();
        Future<?> ticks = socket.eventLoop()
                .scheduleWithFixedDelay(() -> tick(socket), TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
        socket.closeFuture().addListener(closed -> {
            ticks.cancel(false);
            workers.execute(this::end);
        });
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        lastHeard = System.nanoTime();
        if (frame instanceof TextWebSocketFrame text) {
            received = text.text();
        } else if (frame instanceof PingWebSocketFrame) {
            if (context.channel().isWritable()) {
                context.writeAndFlush(new PongWebSocketFrame(frame.content().retain()));
            }
        } else if (frame instanceof CloseWebSocketFrame) {
            close(context.channel(), WebSocketCloseStatus.NORMAL_CLOSURE, "");
        } else if (!(frame instanceof PongWebSocketFrame)) {
            close(context.channel(), WebSocketCloseStatus.INVALID_MESSAGE_TYPE, "messages are text");
        }
    }

    private void tick(Channel socket) {
        long now = System.nanoTime();
        if (now - lastHeard > timeoutNanos || now - lastRoom > timeoutNanos) {
            socket.close();
        } else if (socket.isWritable()) {
            lastRoom = now;
            if (now - lastPing > timeoutNanos / PINGS_PER_TIMEOUT) {
                lastPing = now;
                socket.writeAndFlush(new PingWebSocketFrame());
            }
            if (!working) {
                working = true;
                String message = received;
                received = null;
                workers.execute(() -> exchange(socket, message));
            }
        }
    }

    /** Runs on a worker. */
    private synchronized void exchange(Channel socket, @Nullable String message) {
        if (!socket.isOpen()) {
            return;
        }
        try {
            if (message != null) {
                session.receive(message);
            }
            String answer = session.poll();
            if (answer != null) {
                socket.writeAndFlush(new TextWebSocketFrame(answer));
            }
            socket.eventLoop().execute(() -> working = false);
        } catch (RejectedExecutionException stopping) {
            LOG.trace("The listener has stopped", stopping);
        } catch (IllegalArgumentException refusal) {
            close(socket, WebSocketCloseStatus.POLICY_VIOLATION, String.valueOf(refusal.getMessage()));
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("A WebSocket failed", e);
            close(socket, WebSocketCloseStatus.INTERNAL_SERVER_ERROR, "the IOC's log has the cause");
        }
    }

    /** Runs on a worker. */
    private synchronized void end() {
        try {
            session.close();
        } finally {
            ended.run();
        }
    }

    private static void close(Channel socket, WebSocketCloseStatus status, String reason) {
        String ascii = reason.replaceAll("[^ -~]", "?");
        socket.writeAndFlush(
                new CloseWebSocketFrame(status, ascii.substring(0, Math.min(ascii.length(), LONGEST_REASON))));
        socket.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("WebSocket from {} ends", context.channel().remoteAddress(), cause);
        context.close();
    }
}

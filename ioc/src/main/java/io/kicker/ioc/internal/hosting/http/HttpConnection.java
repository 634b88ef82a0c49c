package io.kicker.ioc.internal.hosting.http;

import io.kicker.ioc.http.WebResponse;
import io.kicker.limit.Limit;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a client's requests, and has a worker answer each before it reads the next. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // a failed write or close ends the connection, which is all there is to do
final class HttpConnection extends SimpleChannelInboundHandler<HttpObject> {
    static final Limit BODY = Limit.of("EPICS_KICKER_MAX_HTTP_BODY_BYTES", 64 << 20);

    private static final Logger LOG = LoggerFactory.getLogger(HttpConnection.class);

    /** Closing while the client still sends would reset the connection, and lose the refusal. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private final HttpListener listener;
    private final boolean encrypted;
    private @Nullable HttpRequest head;
    private RequestBody body;
    private boolean refused;
    private @Nullable Future<?> deadline;

    HttpConnection(HttpListener listener, boolean encrypted) {
        this.listener = listener;
        this.encrypted = encrypted;
        body = new RequestBody(listener.bodyBudget);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        closeAfter(listener.timeout, context.channel());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) throws IOException {
        Channel socket = context.channel();
        if (message instanceof HttpRequest request) {
            head = request;
        }
        if (refused || head == null) {
            return;
        }
        WebResponse refusal = take(message, socket);
        if (refusal != null) {
            refuse(socket, head, refusal);
        } else if (message instanceof LastHttpContent) {
            dispatch(socket, head);
        }
    }

    private @Nullable WebResponse take(HttpObject message, Channel socket) {
        Throwable fault = message.decoderResult().cause();
        if (fault instanceof TooLongHttpLineException || fault instanceof TooLongHttpHeaderException) {
            return WebResponse.text(
                    fault instanceof TooLongHttpLineException ? 414 : 431, String.valueOf(fault.getMessage()));
        } else if (fault != null) {
            return WebResponse.text(400, "this is not HTTP");
        } else if (message instanceof HttpRequest request) {
            return admit(request, socket);
        }
        var content = ((HttpContent) message).content();
        if (content.readableBytes() > listener.largestBody - body.length()) {
            return tooLarge();
        }
        return body.append(content) ? null : busy();
    }

    private @Nullable WebResponse admit(HttpRequest request, Channel socket) {
        if (HttpUtil.getContentLength(request, 0L) > listener.largestBody) {
            return tooLarge();
        }
        WebResponse refusal = listener.originCheck.refusal(request);
        if (refusal == null && HttpUtil.is100ContinueExpected(request)) {
            socket.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
        closeAfter(listener.timeout, socket);
        return refusal;
    }

    private WebResponse tooLarge() {
        return WebResponse.text(
                413, "a request's body may have " + listener.settings.describe(BODY, "bytes") + "; send it in parts");
    }

    private static WebResponse busy() {
        return WebResponse.text(503, "the server is busy; try again").withHeader("Retry-After", "1");
    }

    private void refuse(Channel socket, HttpRequest request, WebResponse refusal) throws IOException {
        refused = true;
        body.release();
        var out = new ResponseStream(listener, socket, request, refusal, false);
        refusal.body().writeTo(out);
        out.finish();
        closeAfter(LINGER, socket);
    }

    private void dispatch(Channel socket, HttpRequest request) throws IOException {
        RequestBody content = body;
        InetAddress peer = ((InetSocketAddress) socket.remoteAddress()).getAddress();
        ReceivedRequest received;
        try {
            received = ReceivedRequest.of(request, content.open(), peer, encrypted);
        } catch (IllegalArgumentException badEscape) {
            refuse(socket, request, WebResponse.text(400, "the URL has a stray %; write it as %25"));
            return;
        }
        if (listener.webSockets.isFor(received)) {
            upgrade(socket, received);
            return;
        }
        try {
            listener.workers.execute(() -> serve(socket, received, content));
        } catch (RejectedExecutionException full) {
            refuse(socket, request, busy());
            return;
        }
        body = new RequestBody(listener.bodyBudget);
        socket.config().setAutoRead(false);
        cancelDeadline();
    }

    private void upgrade(Channel socket, ReceivedRequest request) throws IOException {
        WebResponse refusal = listener.webSockets.accept(socket, request);
        if (refusal != null) {
            refuse(socket, request.head(), refusal);
        } else {
            cancelDeadline();
            body.release();
            socket.pipeline().remove(this);
        }
    }

    /** Runs on a worker. */
    private void serve(Channel socket, ReceivedRequest request, RequestBody content) {
        boolean answered = false;
        try {
            ResponseStream out = respond(socket, request);
            socket.eventLoop().execute(() -> awaitNext(socket, out.finish(), out.keepsAlive()));
            answered = true;
        } catch (IOException | RejectedExecutionException e) {
            LOG.debug("HTTP answer to {} broken off", request.peer(), e);
        } finally {
            content.release();
            if (!answered) {
                socket.close();
            }
        }
    }

    private ResponseStream respond(Channel socket, ReceivedRequest request) throws IOException {
        ResponseStream out = null;
        try {
            WebResponse preflight = listener.originCheck.preflight(request.head());
            WebResponse response = preflight == null ? listener.router.answer(request) : preflight;
            out = new ResponseStream(listener, socket, request.head(), response, HttpUtil.isKeepAlive(request.head()));
            response.body().writeTo(out);
            return out;
        } catch (IOException | RuntimeException e) {
            if (out != null && out.hasBegun()) {
                throw new IOException(e);
            }
            LOG.error("an HTTP route failed", e);
            WebResponse failure = WebResponse.text(500, "the request failed; the IOC's log has the cause");
            out = new ResponseStream(listener, socket, request.head(), failure, false);
            failure.body().writeTo(out);
            return out;
        }
    }

    private void awaitNext(Channel socket, ChannelFuture sent, boolean keepAlive) {
        closeAfter(listener.timeout, socket);
        sent.addListener(done -> {
            if (keepAlive && done.isSuccess()) {
                socket.config().setAutoRead(true);
            } else {
                socket.close();
            }
        });
    }

    private void closeAfter(Duration delay, Channel socket) {
        cancelDeadline();
        if (socket.isActive()) {
            deadline = socket.eventLoop().schedule(() -> socket.close(), delay.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        refused = true;
        cancelDeadline();
        body.release();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("HTTP connection from {} ends", context.channel().remoteAddress(), cause);
        context.close();
    }
}

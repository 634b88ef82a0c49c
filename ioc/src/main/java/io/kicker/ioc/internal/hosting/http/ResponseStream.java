package io.kicker.ioc.internal.hosting.http;

import io.kicker.ioc.http.WebResponse;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends one response: whole if it is short, and otherwise in chunks, each waiting until the one before has gone. */
@SuppressWarnings("FutureReturnValueIgnored") // if the head cannot be written, neither can what follows it
final class ResponseStream extends OutputStream {
    private static final int CHUNK = 64 << 10;

    /** A slow reader holds a worker, so the whole transfer has a limit too, as a multiple of one chunk's. */
    private static final int TIMEOUTS_IN_ALL = 5;

    private final Channel socket;
    private final HttpResponse head;
    private final Duration timeout;
    private final long started = System.nanoTime();
    private final boolean understandsChunks;
    private ByteBuf pending = Unpooled.buffer();
    private @Nullable ChannelFuture lastChunk;

    ResponseStream(
            HttpListener listener, Channel socket, HttpRequest request, WebResponse response, boolean keepAlive) {
        this.socket = socket;
        timeout = listener.timeout;
        understandsChunks = !request.protocolVersion().equals(HttpVersion.HTTP_1_0);
        head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(response.status()));
        listener.originCheck.protect(request, head.headers());
        response.headers().forEach(head.headers()::set);
        HttpUtil.setKeepAlive(head, keepAlive && understandsChunks);
    }

    boolean hasBegun() {
        return lastChunk != null;
    }

    boolean keepsAlive() {
        return HttpUtil.isKeepAlive(head);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += CHUNK) {
            pending.writeBytes(bytes, offset + done, Math.min(CHUNK, length - done));
            if (pending.readableBytes() >= CHUNK) {
                sendChunk();
            }
        }
    }

    private void sendChunk() throws IOException {
        if (lastChunk == null) {
            HttpUtil.setTransferEncodingChunked(head, understandsChunks);
            socket.write(head);
        } else if (!lastChunk.awaitUninterruptibly(timeout.toMillis(), TimeUnit.MILLISECONDS)
                || !lastChunk.isSuccess()
                || System.nanoTime() - started > TIMEOUTS_IN_ALL * timeout.toNanos()) {
            throw new IOException("the client has stopped reading");
        }
        lastChunk = socket.writeAndFlush(new DefaultHttpContent(pending));
        pending = Unpooled.buffer(CHUNK + CHUNK / 4);
    }

    /** Sends the rest, without waiting. */
    ChannelFuture finish() {
        if (lastChunk == null) {
            HttpUtil.setContentLength(head, pending.readableBytes());
            socket.write(head);
        }
        return socket.writeAndFlush(new DefaultLastHttpContent(pending));
    }
}

package io.kicker.ioc.internal.hosting.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.http.WebSocketSession;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WebSocketConnectionTest implements WebSocketSession {
    private static final String HANDSHAKE = """
            GET /live HTTP/1.1\r
            Host: localhost\r
            Connection: Upgrade\r
            Upgrade: websocket\r
            Sec-WebSocket-Version: 13\r
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
            \r
            """;

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final byte[] PONG = {(byte) 0x8a, (byte) 0x80, 0, 0, 0, 0};

    private final AtomicInteger polls = new AtomicInteger();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile String answer;
    private HttpListener listener;
    private Socket socket;

    @Override
    public void receive(String message) {}

    @Override
    public String poll() {
        polls.incrementAndGet();
        return answer;
    }

    @Override
    public void close() {
        closed.complete(null);
    }

    private void connect(String idleSeconds) throws IOException {
        listener = new HttpListener(
                HttpOptions.at("0"), Settings.of(Map.of("EPICS_KICKER_MAX_HTTP_IDLE_SECONDS", idleSeconds)));
        listener.addWebSocket("/live", peer -> this);
        socket = new Socket(InetAddress.getLoopbackAddress(), listener.start().getPort());
        socket.setSoTimeout((int) PATIENCE.toMillis());
        socket.getOutputStream().write(HANDSHAKE.getBytes(StandardCharsets.UTF_8));
        assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 101");
    }

    @AfterEach
    void stop() throws IOException {
        socket.close();
        listener.close();
    }

    @Test
    void aPeerThatNeverAnswersIsClosed() throws IOException {
        connect("1");
        assertThat(closed).succeedsWithin(PATIENCE);
    }

    @Test
    void nothingMoreIsMadeForAPeerThatTalksButNeverReads() throws IOException {
        answer = "x".repeat(8 << 20);
        connect("1");
        await().atMost(PATIENCE).ignoreExceptions().until(() -> {
            if (!closed.isDone()) {
                socket.getOutputStream().write(PONG);
            }
            return closed.isDone();
        });
        // The kernel's buffers may swallow one.
        assertThat(polls.get()).isLessThanOrEqualTo(2);
    }

    @Test
    void aFrameThatAnnouncesTooMuchIsNotWaitedFor() throws IOException {
        connect("600");
        socket.getOutputStream().write(new byte[] {(byte) 0x81, (byte) 0xff, 0, 0, 0, 0, 0x10, 0, 0, 0});
        assertThat(closed).succeedsWithin(PATIENCE);
    }
}

package io.kicker.services.console.internal;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/** The page's end of the live values, on the JDK's WebSocket. */
final class PageSocket implements WebSocket.Listener, AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    final CompletableFuture<String> closed = new CompletableFuture<>();
    final Map<String, JsonNode> newest = new ConcurrentHashMap<>();

    private final StringBuilder partial = new StringBuilder();
    private final WebSocket socket;

    PageSocket(Web web, String origin) {
        socket = Web.CLIENT
                .newWebSocketBuilder()
                .header("Origin", origin)
                .buildAsync(URI.create("ws://" + web.root().getAuthority() + "/console/live"), this)
                .join();
    }

    PageSocket(Web web) {
        this(web, "http://" + web.root().getAuthority());
    }

    void send(String message) {
        socket.sendText(message, true).join();
    }

    /** Waits until a member of a PV's reading has a value, and returns that reading. */
    JsonNode awaitReading(String name, String member, String text) {
        return await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(10))
                .until(
                        () -> newest.get(name),
                        reading ->
                                reading != null && reading.path(member).asText().equals(text));
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            try {
                Web.JSON
                        .readTree(partial.toString())
                        .forEach(reading -> newest.put(reading.get("name").asText(), reading));
            } catch (IOException e) {
                closed.completeExceptionally(e);
            }
            partial.setLength(0);
        }
        from.request(1);
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        closed.complete(status + " " + reason);
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        closed.complete(error.toString());
    }

    @Override
    public void close() {
        socket.abort();
    }
}

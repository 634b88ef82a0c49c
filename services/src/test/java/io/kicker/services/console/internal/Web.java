package io.kicker.services.console.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.network.Network;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;

/** An IOC's HTTP listener, as the JDK's client sees it. */
public record Web(URI root) {
    public static final HttpClient CLIENT = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    public static final ObjectMapper JSON = new ObjectMapper();

    public static Web of(Ioc ioc) {
        return new Web(ioc.httpAddress().orElseThrow());
    }

    /** An IOC on private ports, with a listener. */
    public static IocBuilder ioc(Map<String, String> environment) {
        return Ioc.builder()
                .network(Network.isolated())
                .environment(environment)
                .console(new PrintWriter(new StringWriter()), new PrintWriter(new StringWriter()))
                .http(HttpOptions.at("0"));
    }

    /** A request for a WebSocket, as a page of some origin sends it to {@code localhost}. */
    public static byte[] handshake(String path, String origin) {
        return """
                GET %s HTTP/1.1\r
                Host: localhost\r
                Origin: %s\r
                Connection: Upgrade\r
                Upgrade: websocket\r
                Sec-WebSocket-Version: 13\r
                Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
                \r
                """.formatted(path, origin).getBytes(UTF_8);
    }

    public HttpResponse<String> send(String method, String path, String... headers) throws Exception {
        var request = HttpRequest.newBuilder(root.resolve(path)).method(method, HttpRequest.BodyPublishers.noBody());
        return CLIENT.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    public HttpResponse<String> get(String path) throws Exception {
        return send("GET", path);
    }

    public JsonNode json(String path) throws Exception {
        return JSON.readTree(get(path).body());
    }
}

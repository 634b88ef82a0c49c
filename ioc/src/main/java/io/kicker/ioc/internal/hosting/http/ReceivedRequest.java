package io.kicker.ioc.internal.hosting.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.ioc.http.Credentials;
import io.kicker.ioc.http.WebRequest;
import io.kicker.text.ByteStrings;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.InputStream;
import java.net.InetAddress;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A request as Netty read it, decoded for a route. */
record ReceivedRequest(
        HttpRequest head,
        List<String> path,
        Map<String, List<String>> parameters,
        InputStream body,
        InetAddress peer,
        boolean encrypted)
        implements WebRequest {

    private static final String BASIC = "Basic ";

    /** @throws IllegalArgumentException if the path or the query has a bad escape */
    static ReceivedRequest of(HttpRequest head, InputStream body, InetAddress peer, boolean encrypted) {
        // curl sends a URL's UTF-8 as typed, and Netty takes each byte for a character.
        String uri = new String(head.uri().getBytes(ISO_8859_1), UTF_8).replaceFirst("^https?://[^/?]*", "");
        var decoder = new QueryStringDecoder(uri, UTF_8, true, Integer.MAX_VALUE, true);
        return new ReceivedRequest(head, segments(decoder.rawPath()), decoder.parameters(), body, peer, encrypted);
    }

    static List<String> segments(String rawPath) {
        return Stream.of(rawPath.split("/"))
                .filter(segment -> !segment.isEmpty())
                .map(segment -> QueryStringDecoder.decodeComponent(segment.replace("+", "%2B"), UTF_8))
                .toList();
    }

    ReceivedRequest below(int segments) {
        return new ReceivedRequest(head, path.subList(segments, path.size()), parameters, body, peer, encrypted);
    }

    @Override
    public String method() {
        return (head.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : head.method()).name();
    }

    @Override
    public Optional<String> header(String name) {
        boolean exposed = !isConfidential() && HttpHeaderNames.AUTHORIZATION.contentEqualsIgnoreCase(name);
        return exposed ? Optional.empty() : Optional.ofNullable(head.headers().get(name));
    }

    @Override
    public boolean isConfidential() {
        return encrypted || peer.isLoopbackAddress();
    }

    @Override
    public Optional<Credentials> credentials() {
        return header("Authorization")
                .filter(value -> value.regionMatches(true, 0, BASIC, 0, BASIC.length()))
                .map(value -> decode(value.substring(BASIC.length()).strip()).split(":", 2))
                .filter(parts -> parts.length == 2)
                .map(parts -> new Credentials(parts[0], parts[1]));
    }

    /** Browsers and curl send UTF-8; Python's requests sends Latin-1. */
    private static String decode(String base64) {
        try {
            byte[] bytes = Base64.getDecoder().decode(base64);
            return ByteStrings.decode(bytes, 0, bytes.length);
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }

    @Override
    public String toString() {
        return method() + " " + path;
    }
}

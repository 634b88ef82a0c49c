package io.kicker.ioc.http;

import java.net.InetAddress;
import java.util.function.Function;

/** Where services put their HTTP routes. Only Kicker implements this, and may add methods. */
public interface Routes {
    /**
     * Answers for a path and everything below it, so {@code /a} takes {@code /a/b} but not {@code /ab}. The longest
     * path that fits a request wins.
     *
     * @throws IllegalArgumentException if the path is taken, or does not start with a slash
     */
    void add(String path, Route route);

    /** Answers for {@code /} alone, unless a route has taken that path. */
    void setFrontPage(Route route);

    /** Takes WebSockets at a path. The endpoint is given the peer's address, and must not block. */
    void addWebSocket(String path, Function<InetAddress, WebSocketSession> endpoint);

    /** What the listener was started with. */
    HttpOptions options();
}

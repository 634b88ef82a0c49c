package io.kicker.ioc.internal.hosting.http;

import io.kicker.limit.Limit;
import java.time.Duration;
import java.util.Map;

/** The most that a listener accepts. */
record HttpLimits(Limit connections, Limit body, Limit allBodies, Limit webSockets, Limit message, Duration timeout) {
    private static final Limit CONNECTIONS = Limit.of("EPICS_KICKER_MAX_HTTP_CONNECTIONS", 1_000, 1_000_000);
    private static final Limit BODY = Limit.of("EPICS_KICKER_MAX_HTTP_BODY_BYTES", 64 << 20);
    private static final Limit ALL_BODIES = Limit.of("EPICS_KICKER_MAX_HTTP_BUFFERED_BYTES", 96 << 20);
    private static final Limit WEB_SOCKETS = Limit.of("EPICS_KICKER_MAX_WEBSOCKETS", 100);
    private static final Limit MESSAGE = Limit.of("EPICS_KICKER_MAX_WEBSOCKET_MESSAGE_BYTES", 256 << 10);
    private static final Limit IDLE = Limit.of("EPICS_KICKER_MAX_HTTP_IDLE_SECONDS", 60, 1_000_000);

    static HttpLimits in(Map<String, String> variables) {
        return new HttpLimits(
                CONNECTIONS.in(variables),
                BODY.in(variables),
                ALL_BODIES.in(variables),
                WEB_SOCKETS.in(variables),
                MESSAGE.in(variables),
                Duration.ofSeconds(IDLE.in(variables).value()));
    }
}

package io.kicker.ioc.internal.hosting.http;

import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.http.WebResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Keeps other sites' pages from using the listener through a visitor's browser: directly, which shows in
 * {@code Origin}, or by pointing a name of their own at this address, which shows in {@code Host}.
 */
final class OriginCheck {
    private final Set<String> hosts = new HashSet<>(Set.of("localhost"));
    private final Set<String> origins;

    OriginCheck(HttpOptions options, List<String> certifiedHosts) {
        origins = options.origins();
        hosts.addAll(options.hosts());
        hosts.addAll(certifiedHosts);
        hosts.add(lower(options.address().getHostString()));
        if (!options.address().getAddress().isLoopbackAddress()) {
            try {
                InetAddress self = InetAddress.getLocalHost();
                hosts.add(lower(self.getHostName()));
                hosts.add(lower(self.getCanonicalHostName()));
            } catch (UnknownHostException e) {
                LoggerFactory.getLogger(OriginCheck.class).debug("this host's own name is unknown", e);
            }
        }
    }

    /** The refusal, or null if the request may go on. */
    @Nullable
    WebResponse refusal(HttpRequest request) {
        List<String> named = request.headers().getAll(HttpHeaderNames.HOST);
        if (named.size() != 1) {
            return WebResponse.text(400, "a request needs one Host header");
        }
        String authority = lower(named.get(0));
        String host = authority.replaceFirst(":\\d*$", "");
        if (!hosts.contains(host) && !NetUtil.isValidIpV4Address(host) && !NetUtil.isValidIpV6Address(host)) {
            return WebResponse.text(403, "this server does not answer to that host name; --http-host adds one");
        }
        String origin = request.headers().get(HttpHeaderNames.ORIGIN);
        if (origin == null
                || origins.contains(origin)
                || lower(origin).replaceFirst("^https?://", "").equals(authority)) {
            return null;
        }
        return WebResponse.text(403, "this server does not answer other sites' pages; --http-origin allows one");
    }

    /** The answer, if this is a browser's question of what a listed origin may do. */
    @Nullable
    WebResponse preflight(HttpRequest request) {
        if (!request.method().equals(HttpMethod.OPTIONS) || listedOrigin(request) == null) {
            return null;
        }
        Map<String, String> allowed = Map.of(
                "Access-Control-Allow-Methods", "GET, PUT, POST, DELETE",
                "Access-Control-Allow-Headers", "Authorization, Content-Type",
                "Access-Control-Max-Age", "600");
        return new WebResponse(200, allowed, out -> {});
    }

    /** The headers that every answer starts with. A route may set others in their place. */
    void protect(HttpRequest request, HttpHeaders answer) {
        answer.set("X-Content-Type-Options", "nosniff")
                .set("Cross-Origin-Resource-Policy", "same-origin")
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'")
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store");
        String origin = listedOrigin(request);
        if (origin != null) {
            answer.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                    .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_CREDENTIALS, "true")
                    .set(HttpHeaderNames.VARY, "Origin");
        }
    }

    private @Nullable String listedOrigin(HttpRequest request) {
        String origin = request.headers().get(HttpHeaderNames.ORIGIN);
        return origin != null && origins.contains(origin) ? origin : null;
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}

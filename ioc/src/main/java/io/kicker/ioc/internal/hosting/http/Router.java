package io.kicker.ioc.internal.hosting.http;

import io.kicker.ioc.http.Route;
import io.kicker.ioc.http.WebResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Picks the route for a request. */
final class Router {
    private final Map<List<String>, Route> routes = new ConcurrentHashMap<>();
    private volatile @Nullable Route frontPage;

    void setFrontPage(Route route) {
        frontPage = route;
    }

    void add(String path, Route route) {
        if (!path.startsWith("/")) {
            throw new IllegalArgumentException("a route's path starts with a slash: " + path);
        } else if (routes.putIfAbsent(ReceivedRequest.segments(path), route) != null) {
            throw new IllegalArgumentException("there is already a route for " + path);
        }
    }

    WebResponse answer(ReceivedRequest request) throws IOException {
        List<String> path = request.path();
        int longest = routes.keySet().stream().mapToInt(List::size).max().orElse(0);
        for (int length = Math.min(longest, path.size()); length >= 0; length--) {
            Route route = routes.get(path.subList(0, length));
            if (route != null) {
                return route.answer(request.below(length));
            }
        }
        Route front = frontPage;
        if (front != null && path.isEmpty()) {
            return front.answer(request);
        }
        List<String> known = routes.keySet().stream()
                .filter(key -> key.size() < 2 || !routes.containsKey(key.subList(0, 1)))
                .map(key -> "/" + String.join("/", key))
                .sorted()
                .toList();
        return WebResponse.text(
                404, "nothing is served here" + (known.isEmpty() ? "" : "; try " + String.join(" or ", known)));
    }
}

package io.kicker.ioc.http;

import java.io.IOException;

/**
 * Answers HTTP requests. It runs on a worker thread and may block. The listener has already checked the request's
 * {@code Host}, {@code Origin} and size. An exception gives status 500.
 */
public interface Route {
    WebResponse answer(WebRequest request) throws IOException;

    /** A route that refuses every method but GET and HEAD. */
    static Route readOnly(Route route) {
        return request -> request.method().equals("GET")
                ? route.answer(request)
                : WebResponse.text(405, "this path can only be read").withHeader("Allow", "GET, HEAD");
    }
}

package io.kicker.ioc.http;

import java.io.IOException;

/**
 * Answers HTTP requests. It runs on a worker thread and may block. The listener has already checked the request's
 * {@code Host}, {@code Origin} and size. An exception gives status 500.
 */
public interface Route {
    WebResponse answer(WebRequest request) throws IOException;
}

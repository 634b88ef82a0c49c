package io.kicker.ioc.http;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** The answer to a {@link WebRequest}. */
public record WebResponse(int status, Map<String, String> headers, Body body) {
    /**
     * Writes the content, on the worker thread. Writing blocks while the client is behind, so content of any length
     * takes little memory. If this throws, the client sees an error or a broken transfer, never a shorter whole.
     */
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    public WebResponse {
        headers = Map.copyOf(headers);
    }

    /** Status 200. */
    public static WebResponse of(String contentType, Body body) {
        return new WebResponse(200, Map.of("Content-Type", contentType), body);
    }

    /** One line of plain text. */
    public static WebResponse text(int status, String line) {
        return new WebResponse(
                status,
                Map.of("Content-Type", "text/plain; charset=utf-8"),
                out -> out.write((line + "\n").getBytes(StandardCharsets.UTF_8)));
    }

    public WebResponse withHeader(String name, String value) {
        var more = new HashMap<>(headers);
        more.put(name, value);
        return new WebResponse(status, more, body);
    }
}

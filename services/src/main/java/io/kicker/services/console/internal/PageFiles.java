package io.kicker.services.console.internal;

import io.kicker.ioc.http.WebResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the page's files out of the jar. */
final class PageFiles {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/dist/";
    private static final Map<String, String> LIBRARY =
            Map.of("uplot.js", UPLOT + "uPlot.esm.js", "uplot.css", UPLOT + "uPlot.min.css", "d3.js", D3 + "d3.min.js");
    private static final Pattern NAME = Pattern.compile("[a-z0-9-]+\\.(html|js|css|svg)");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    /** Nothing inline and nothing from elsewhere; and with Trusted Types, no script can turn a string into markup. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'; trusted-types 'none'";

    private PageFiles() {}

    static WebResponse serve(String name) throws IOException {
        Matcher known = NAME.matcher(name);
        try (InputStream in =
                known.matches() ? PageFiles.class.getResourceAsStream(LIBRARY.getOrDefault(name, name)) : null) {
            if (in == null) {
                return WebResponse.text(404, "the console is at /");
            }
            byte[] content = in.readAllBytes();
            return WebResponse.of(TYPES.get(known.group(1)) + "; charset=utf-8", out -> out.write(content))
                    .withHeader("Content-Security-Policy", POLICY)
                    .withHeader("Referrer-Policy", "no-referrer");
        }
    }
}

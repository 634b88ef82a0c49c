package io.kicker.cli.internal.ioc;

import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.http.HttpOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the HTTP listener. */
final class HttpFlags {
    @Option(
            names = "--http",
            paramLabel = "[HOST:]PORT",
            description = "Serve the console and the metrics; on loopback unless a host is given.")
    @Nullable
    String address;

    @Option(names = "--http-cert", paramLabel = "FILE", description = "Serve HTTPS with this certificate chain (PEM).")
    @Nullable
    Path certificate;

    @Option(names = "--http-key", paramLabel = "FILE", description = "The certificate's private key (PEM, PKCS #8).")
    @Nullable
    Path key;

    @Option(names = "--http-host", paramLabel = "NAME", description = "Answer to this host name too.")
    List<String> hosts = new ArrayList<>();

    @Option(names = "--http-origin", paramLabel = "URL", description = "Let this site's pages use the listener.")
    List<String> origins = new ArrayList<>();

    @Option(names = "--http-user-names", description = "Show clients' user names to visitors on other hosts too.")
    boolean userNames;

    @Option(names = "--http-exchanges", description = "Show ports' last exchanges to visitors on other hosts too.")
    boolean exchanges;

    private boolean anyPort;

    /** Unless an address was given, listens on loopback: on port 8080 if that is free. */
    void listenSomewhere() {
        if (address == null) {
            address = "8080";
            anyPort = true;
        }
    }

    /** @throws IllegalArgumentException if the options are wrong, or do not go together */
    void applyTo(IocBuilder builder) {
        if (address == null) {
            if (certificate != null
                    || key != null
                    || userNames
                    || exchanges
                    || !hosts.isEmpty()
                    || !origins.isEmpty()) {
                throw new IllegalArgumentException("the --http-... options need --http");
            }
            return;
        }
        HttpOptions options = HttpOptions.at(address);
        if (anyPort) {
            options = options.withAnyPortIfTaken();
        }
        if (userNames) {
            options = options.withUserNames();
        }
        if (exchanges) {
            options = options.withExchanges();
        }
        if (certificate != null) {
            options = options.withCertificate(certificate, key == null ? certificate : key);
        } else if (key != null) {
            throw new IllegalArgumentException("--http-key needs --http-cert");
        }
        for (String host : hosts) {
            options = options.withHost(host);
        }
        for (String origin : origins) {
            options = options.withOrigin(origin);
        }
        builder.http(options);
    }
}

package io.kicker.ioc.http;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where an IOC listens for HTTP, and whom it answers. It is immutable: the {@code with} methods return a copy. */
public final class HttpOptions {
    private static final Pattern ADDRESS = Pattern.compile("(?:(.+):)?(\\d{1,5})");
    private static final Pattern ORIGIN = Pattern.compile("(https?://[a-z0-9._:\\[\\]-]+)/?");

    /**
     * PEM files.
     *
     * @param chain the server's certificate, then any intermediate ones
     * @param key its private key, as unencrypted PKCS #8
     */
    public record Certificate(Path chain, Path key) {}

    private final InetSocketAddress address;
    private final @Nullable Certificate certificate;
    private final Set<String> hosts;
    private final Set<String> origins;
    private final boolean anyPort;
    private final boolean userNames;
    private final boolean exchanges;

    private HttpOptions(
            InetSocketAddress address,
            @Nullable Certificate certificate,
            Set<String> hosts,
            Set<String> origins,
            boolean anyPort,
            boolean userNames,
            boolean exchanges) {
        this.address = address;
        this.certificate = certificate;
        this.hosts = hosts;
        this.origins = origins;
        this.anyPort = anyPort;
        this.userNames = userNames;
        this.exchanges = exchanges;
    }

    /** Listens at {@code [HOST:]PORT}. Without a host it is loopback, and port 0 takes any that is free. */
    public static HttpOptions at(String hostAndPort) {
        Matcher parts = ADDRESS.matcher(hostAndPort);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
            throw new IllegalArgumentException(
                    "'" + hostAndPort + "' is not [HOST:]PORT, such as 8080 or 0.0.0.0:8080");
        }
        int port = Integer.parseInt(parts.group(2));
        var address = parts.group(1) == null
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port)
                : new InetSocketAddress(parts.group(1), port);
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("cannot find the host '" + parts.group(1) + "'");
        }
        return new HttpOptions(address, null, Set.of(), Set.of(), false, false, false);
    }

    /** Serves HTTPS in place of HTTP. */
    public HttpOptions withCertificate(Path chain, Path key) {
        return new HttpOptions(address, new Certificate(chain, key), hosts, origins, anyPort, userNames, exchanges);
    }

    /** Also answers requests for this host name, such as an alias or a proxy's. */
    public HttpOptions withHost(String name) {
        return new HttpOptions(
                address,
                certificate,
                plus(hosts, name.toLowerCase(Locale.ROOT)),
                origins,
                anyPort,
                userNames,
                exchanges);
    }

    /** Lets the pages of another site, such as {@code https://panels.example.org}, use this listener. */
    public HttpOptions withOrigin(String origin) {
        Matcher site = ORIGIN.matcher(origin.toLowerCase(Locale.ROOT));
        if (!site.matches()) {
            throw new IllegalArgumentException("'" + origin + "' is not an origin, such as https://example.org:8443");
        }
        return new HttpOptions(
                address, certificate, hosts, plus(origins, site.group(1)), anyPort, userNames, exchanges);
    }

    /** Takes any free port if this one is taken, instead of failing to start. */
    public HttpOptions withAnyPortIfTaken() {
        return new HttpOptions(address, certificate, hosts, origins, true, userNames, exchanges);
    }

    /** Has the console show clients' user names to visitors on other hosts too, who can then claim those names. */
    public HttpOptions withUserNames() {
        return new HttpOptions(address, certificate, hosts, origins, anyPort, true, exchanges);
    }

    /** Has the console show ports' addresses and last exchanges, which may hold passwords, to visitors on other hosts too. */
    public HttpOptions withExchanges() {
        return new HttpOptions(address, certificate, hosts, origins, anyPort, userNames, true);
    }

    public boolean showsExchanges() {
        return exchanges;
    }

    public boolean showsUserNames() {
        return userNames;
    }

    public boolean takesAnyPort() {
        return anyPort;
    }

    public InetSocketAddress address() {
        return address;
    }

    public Optional<Certificate> certificate() {
        return Optional.ofNullable(certificate);
    }

    public Set<String> hosts() {
        return hosts;
    }

    public Set<String> origins() {
        return origins;
    }

    private static Set<String> plus(Set<String> set, String element) {
        var more = new HashSet<>(set);
        more.add(element);
        return Set.copyOf(more);
    }
}

package io.kicker.ioc.internal.hosting.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.ioc.http.Credentials;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.http.WebResponse;
import io.kicker.limit.Settings;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpListenerTest {
    private static final int BODY_LIMIT = 100_000;
    private static final Duration LONG = Duration.ofSeconds(60);

    private final CompletableFuture<IOException> endlessEnded = new CompletableFuture<>();
    private HttpListener listener;
    private URI address;

    private void start(HttpOptions options, Duration patience) throws IOException {
        listener = new HttpListener(
                options,
                Settings.of(Map.of(
                        "EPICS_KICKER_MAX_HTTP_CONNECTIONS",
                        "50",
                        "EPICS_KICKER_MAX_HTTP_BODY_BYTES",
                        String.valueOf(BODY_LIMIT),
                        "EPICS_KICKER_MAX_HTTP_BUFFERED_BYTES",
                        "128K",
                        "EPICS_KICKER_MAX_HTTP_IDLE_SECONDS",
                        String.valueOf(patience.toSeconds()))));
        listener.add(
                "/echo",
                request -> WebResponse.text(
                        200,
                        request.method()
                                + request.path()
                                + request.parameters()
                                + new String(request.body().readAllBytes(), UTF_8)));
        listener.add("/echo/deeper", request -> WebResponse.text(200, "deeper" + request.path()));
        listener.add("/fails", request -> {
            throw new IOException("a secret cause");
        });
        listener.add(
                "/breaks",
                request -> WebResponse.of("text/plain", out -> {
                    out.write(new byte[200_000]);
                    throw new IOException("midway");
                }));
        listener.add(
                "/endless",
                request -> WebResponse.of("text/plain", out -> {
                    try {
                        while (true) {
                            out.write(new byte[10_000]);
                        }
                    } catch (IOException e) {
                        endlessEnded.complete(e);
                        throw e;
                    }
                }));
        address = listener.start();
    }

    private void start() throws IOException {
        start(HttpOptions.at("0").withHost("Alias.example").withOrigin("https://panels.example/"), LONG);
    }

    @AfterEach
    void stop() {
        if (listener != null) {
            listener.close();
        }
    }

    @Test
    void aTakenPortStopsTheStartUnlessAnyWillDo() throws IOException {
        start();
        HttpOptions taken = HttpOptions.at(String.valueOf(address.getPort()));
        try (var strict = new HttpListener(taken, Settings.of(Map.of()));
                var lenient = new HttpListener(taken.withAnyPortIfTaken(), Settings.of(Map.of()))) {
            assertThatThrownBy(strict::start).hasMessageContaining("cannot listen");
            assertThat(lenient.start()).hasHost("127.0.0.1").isNotEqualTo(address);
        }
    }

    private Socket connect() throws IOException {
        return new Socket(address.getHost(), address.getPort());
    }

    private static String exchange(Socket connected, String text) throws IOException {
        try (connected) {
            connected.getOutputStream().write(text.getBytes(UTF_8));
            return new String(connected.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private String ask(String line, String... headers) throws IOException {
        return exchange(
                connect(), line + " HTTP/1.1\r\nConnection: close\r\n" + String.join("\r\n", headers) + "\r\n\r\n");
    }

    @Test
    void routesGetTheDecodedRestOfThePathAndTheQuery() throws IOException {
        start();
        assertThat(address.getHost()).isEqualTo("127.0.0.1");
        assertThat(ask("GET /echo/a%2Fb/{c+d}%20é?x=1;2&y!=a+b&x=3", "Host: localhost"))
                .startsWith("HTTP/1.1 200")
                .endsWith("GET[a/b, {c+d} é]{x=[1;2, 3], y!=[a b]}\n");
        assertThat(ask("GET /echo/deeper/x", "Host: localhost")).endsWith("deeper[x]\n");
        assertThat(ask("GET /echoes", "Host: localhost")).startsWith("HTTP/1.1 404");
        assertThat(ask("HEAD /echo", "Host: localhost"))
                .startsWith("HTTP/1.1 200")
                .endsWith("\r\n\r\n");
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws IOException {
        start();
        String answers = exchange(
                connect(),
                "PUT /echo/1 HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 3\r\n\r\none"
                        + "PUT /echo/2 HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n3\r\ntwo\r\n0\r\n\r\n"
                        + "GET /echo/3 HTTP/1.0\r\nHost: localhost\r\n\r\n");
        assertThat(answers).containsSubsequence("100 Continue", "PUT[1]{}one", "PUT[2]{}two", "GET[3]{}");
    }

    @Test
    void onlyKnownHostsAndOriginsAreAnswered() throws IOException {
        start();
        for (String host : new String[] {"localhost:1", "127.0.0.1:80", "[::1]:80", "[::1]", "ALIAS.example"}) {
            assertThat(ask("GET /echo", "Host: " + host)).as(host).startsWith("HTTP/1.1 200");
        }
        assertThat(ask("GET /echo", "Host: localhost:80", "Origin: http://localhost:80"))
                .startsWith("HTTP/1.1 200")
                .doesNotContain("access-control");
        assertThat(ask("GET /echo", "Host: localhost", "Origin: https://panels.example"))
                .contains("access-control-allow-origin: https://panels.example");
        assertThat(ask("OPTIONS /echo", "Host: localhost", "Origin: https://panels.example"))
                .contains("Access-Control-Allow-Methods");
        assertThat(ask("GET /echo", "Host: localhost.example")).startsWith("HTTP/1.1 403");
        assertThat(ask("GET /echo", "Host: localhost:80", "Origin: http://localhost:81"))
                .startsWith("HTTP/1.1 403");
    }

    @Test
    void aPasswordFromAnotherHostIsTakenOnlyOverTls() throws IOException {
        var head = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.PUT, "/");
        head.headers().set("Authorization", "Basic " + Base64.getEncoder().encodeToString("ann:a:b".getBytes(UTF_8)));
        InetAddress elsewhere = InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 1});
        var none = InputStream.nullInputStream();
        var sent = new Credentials("ann", "a:b");
        assertThat(ReceivedRequest.of(head, none, elsewhere, false).credentials())
                .isEmpty();
        assertThat(ReceivedRequest.of(head, none, elsewhere, true).credentials())
                .contains(sent);
        assertThat(ReceivedRequest.of(head, none, InetAddress.getLoopbackAddress(), false)
                        .credentials())
                .contains(sent);
    }

    @Test
    void whatIsTooLargeOrMalformedIsRefusedByName() throws IOException {
        start();
        assertThat(statusOf("PUT /echo HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n\r\n"))
                .isEqualTo("413");
        assertThat(statusOf("PUT /echo HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nfffff\r\n"
                        + "x".repeat(BODY_LIMIT + 1)))
                .isEqualTo("413");
        assertThat(statusOf("GET /" + "x".repeat(70_000) + " HTTP/1.1\r\n\r\n")).isEqualTo("414");
        assertThat(statusOf("GET /echo/%zz HTTP/1.1\r\nHost: localhost\r\n\r\n"))
                .isEqualTo("400");
        assertThat(statusOf("GET /echo HTTP/1.1\r\n\r\n")).isEqualTo("400");
        assertThat(statusOf("hello\r\n\r\n")).isEqualTo("400");
    }

    private String statusOf(String text) throws IOException {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(text.getBytes(UTF_8));
            return new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9);
        }
    }

    @Test
    void bodiesShareOneBudgetWhichAClosedConnectionGivesBack() throws IOException {
        start();
        int budget = listener.bodyBudget.availablePermits();
        String put = "PUT /echo HTTP/1.1\r\nHost: localhost\r\nContent-Length: 90000\r\n\r\n";
        try (Socket unfinished = connect()) {
            unfinished.getOutputStream().write((put + "x".repeat(89_000)).getBytes(UTF_8));
            await().atMost(LONG).until(() -> listener.bodyBudget.availablePermits() < budget - 89_000);
            assertThat(statusOf(put + "x".repeat(90_000))).isEqualTo("503");
        }
        await().atMost(LONG).until(() -> listener.bodyBudget.availablePermits() == budget);
        assertThat(statusOf(put + "x".repeat(90_000))).isEqualTo("200");
    }

    @Test
    void aFailingRouteNeverLooksLikeSuccess() throws IOException {
        start();
        assertThat(ask("GET /fails", "Host: localhost"))
                .startsWith("HTTP/1.1 500")
                .doesNotContain("secret");
        assertThat(ask("GET /breaks", "Host: localhost")).contains("chunked").doesNotEndWith("0\r\n\r\n");
    }

    @Test
    void clientsThatStallAreDropped() throws IOException {
        start(HttpOptions.at("0"), Duration.ofSeconds(1));
        try (Socket deaf = connect()) {
            deaf.getOutputStream().write("GET /endless HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
            assertThat(exchange(connect(), "GET /echo HT")).isEmpty();
            assertThat(endlessEnded).succeedsWithin(LONG);
        }
    }

    @Test
    void httpsUsesTheUsersCertificateAndAnswersToItsNames(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("keys.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process made = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        "a",
                        "-dname",
                        "CN=ioc",
                        "-ext",
                        "san=dns:ioc.example",
                        "-storepass",
                        "secret",
                        "-keystore",
                        store.toString())
                .start();
        assertThat(made.waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        Path chain = pem(folder, "CERTIFICATE", keys.getCertificate("a").getEncoded());
        Path key = pem(
                folder, "PRIVATE KEY", keys.getKey("a", "secret".toCharArray()).getEncoded());
        assertThatThrownBy(() -> start(HttpOptions.at("0").withCertificate(chain, chain), LONG))
                .hasMessageContaining("PKCS #8");

        start(HttpOptions.at("0").withCertificate(chain, key), LONG);
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(keys);
        SSLContext client = SSLContext.getInstance("TLS");
        client.init(null, trust.getTrustManagers(), null);
        Socket secure = client.getSocketFactory().createSocket(address.getHost(), address.getPort());
        assertThat(address.getScheme()).isEqualTo("https");
        assertThat(exchange(secure, "GET /echo HTTP/1.0\r\nHost: ioc.example\r\n\r\n"))
                .startsWith("HTTP/1.1 200");
    }

    private static Path pem(Path folder, String kind, byte[] der) throws IOException {
        String text = "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(kind, Base64.getMimeEncoder().encodeToString(der));
        return Files.writeString(folder.resolve(kind + ".pem"), text);
    }
}

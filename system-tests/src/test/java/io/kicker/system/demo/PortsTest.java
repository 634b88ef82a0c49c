package io.kicker.system.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.port.PortView;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A port, as the console, the metrics and the link models see it. */
@Timeout(300)
class PortsTest {
    private static final String PASSWORD = "<b>sesame";

    private final ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final Path directory;
    private Ioc ioc;
    private Socket instrument;

    PortsTest(@TempDir Path directory) throws IOException {
        this.directory = directory;
    }

    private void start(IocBuilder builder, String command) throws IOException {
        String script =
                "drvAsynIPPortConfigure L0 127.0.0.1:" + server.getLocalPort() + "\nasynWaitConnect L0 60\n" + command;
        ioc = builder.network(Network.isolated())
                .loadText("record(asyn, open) { field(PORT, L0) field(TMOD, Write) }"
                        + "record(asyn, secret) { field(PORT, L0) field(TMOD, Write) field(ASG, NOBODY) }")
                .script(Files.writeString(directory.resolve("st.cmd"), script + "\n"))
                .start();
        instrument = server.accept();
    }

    private void send(String record, String text) throws IOException {
        ioc.shell().execute("dbpf " + record + ".AOUT '" + text + "'");
        assertThat(instrument.getInputStream().readNBytes(text.length()))
                .asString()
                .isEqualTo(text);
    }

    private String get(String path, String header) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(ioc.httpAddress().orElseThrow().resolve(path))
                .header(header, "192.0.2.9");
        return HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .send(request.build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    @AfterEach
    void stop() throws IOException {
        ioc.close();
        instrument.close();
        server.close();
    }

    @ParameterizedTest
    @CsvSource({"Accept, false, true", "X-Forwarded-For, false, false", "X-Forwarded-For, true, true"})
    void exchangesStayOnThisHostUnlessTheOperatorAllowsMore(String header, boolean allowed, boolean shown)
            throws Exception {
        HttpOptions options = HttpOptions.at("0");
        start(Ioc.builder().http(allowed ? options.withExchanges() : options), "");
        send("open", PASSWORD);

        assertThat(get("console/api/exchanges?q=L0", header).contains("sesame")).isEqualTo(shown);
        assertThat(get("console/api/ports", header).contains("127.0.0.1")).isEqualTo(shown);
        assertThat(get("console/api/ports", header)).contains("\"state\":\"connected\"");
        assertThat(get("metrics", header).lines())
                .contains("kicker_port_connected{port=\"L0\"} 1.0", "kicker_port_sent_bytes_total{port=\"L0\"} 9.0");
    }

    @Test
    void theExchangesOfARecordThatTheVisitorMayNotReadAreLeftOut() throws Exception {
        Path rules = Files.writeString(
                directory.resolve("site.acf"), "ASG(DEFAULT) { RULE(1, READ) } ASG(NOBODY) { RULE(1, NONE) }");
        start(Ioc.builder().http(HttpOptions.at("0")), "asSetFilename " + rules);
        send("secret", PASSWORD);
        send("open", "hello");

        assertThat(get("console/api/exchanges?q=L0", "Accept"))
                .contains("hello")
                .doesNotContain("sesame");
    }

    @Test
    void aLinkModelHoldsBytesForAsLongAsItsLineTakes() throws Exception {
        var clock = new ManualClock(Instant.EPOCH);
        start(Ioc.builder().clock(clock), "portLink L0 serial,baud=300");
        PortView port = ioc.ports().get(0);
        ioc.shell().execute("dbpf open.AOUT " + "x".repeat(30));
        await().atMost(Demo.PATIENCE).until(() -> port.count(PortView.Counter.BYTES_SENT) == 30);

        await().atMost(Demo.PATIENCE).pollInterval(Duration.ofMillis(10)).until(() -> {
            clock.advance(Duration.ofMillis(50));
            return instrument.getInputStream().available() > 0;
        });
        assertThat(Duration.ofNanos(clock.nanoTime()))
                .as("30 characters at 300 baud")
                .isGreaterThan(Duration.ofSeconds(1));

        instrument.getInputStream().skipNBytes(30);
        ioc.shell().execute("portLink L0");
        send("open", "at once");
    }
}

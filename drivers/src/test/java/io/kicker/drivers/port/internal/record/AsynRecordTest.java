package io.kicker.drivers.port.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.client.Value;
import io.kicker.drivers.port.internal.Escapes;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import io.kicker.text.ByteStrings;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class AsynRecordTest {
    private static final String DATABASE = """
            record(asyn, a) { field(DTYP, asynRecordDevice) field(PORT, L0) field(ADDR, 0) field(OMAX, 80) field(IMAX, 80) }
            record(asyn, listener) { field(PORT, L0) field(SCAN, "I/O Intr") }
            record(asyn, lost) { field(PORT, none) }
            """;

    private final ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    private final Path directory;
    private final Ioc ioc;
    private final Client client;
    private final Socket instrument;

    AsynRecordTest(@TempDir Path directory) throws IOException {
        this.directory = directory;
        ioc = Ioc.builder()
                .network(Network.isolated())
                .directory(directory)
                .console(new PrintWriter(new StringWriter()), new PrintWriter(new StringWriter()))
                .loadText(DATABASE)
                .script(Files.writeString(directory.resolve("st.cmd"), """
                        drvAsynIPPortConfigure L0 127.0.0.1:%d
                        asynOctetSetInputEos L0 0 "\\r\\n"
                        asynOctetSetOutputEos L0 0 "\\n"
                        asynSetOption L0 0 lateReplyTimeout 0
                        """.formatted(server.getLocalPort())))
                .start();
        client = Client.builder(ioc.network()).timeout(Duration.ofSeconds(30)).build();
        instrument = server.accept();
        instrument.setSoTimeout(30_000);
    }

    @AfterEach
    void close() throws IOException {
        client.close();
        ioc.close();
        instrument.close();
        server.close();
    }

    private String text(String name) {
        Value value = client.get("pva://" + name);
        if (!name.matches(".*(BINP|ERRS)")) {
            return value.asString().replaceFirst("\\.0$", "");
        }
        var text = new StringBuilder();
        value.asArray().toList().forEach(code -> text.append((char) ((Number) code).intValue()));
        return text.toString().replace("\0", "");
    }

    private void awaitText(String name, String escaped) {
        await().atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .untilAsserted(() -> assertThat(ByteStrings.escape(text(name).getBytes(StandardCharsets.UTF_8)))
                        .as(name)
                        .isEqualTo(escaped));
    }

    private void exchange(String request, String reply) throws IOException {
        assertThat(ByteStrings.escape(instrument.getInputStream().readNBytes(Escapes.parse(request).length)))
                .isEqualTo(request);
        instrument.getOutputStream().write(Escapes.parse(reply));
    }

    @Test
    void itSendsAndShowsWhatTheRealRecordDoes() throws IOException {
        String steps;
        try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream("steps.tsv"))) {
            steps = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        for (String step : steps.lines().skip(1).toList()) {
            String[] columns = step.split("\t", -1);
            for (String put : columns[0].split("\\|", -1)) {
                if (!put.isEmpty()) {
                    ioc.shell().execute("dbpf a." + put.replaceFirst("=", " '") + "'");
                }
            }
            if (!columns[2].isEmpty()) {
                exchange(columns[2], columns[1]);
            }
            for (String field : ("PACT=0|" + columns[3]).split("\\|", -1)) {
                awaitText("a." + field.split("=", 2)[0], field.split("=", 2)[1]);
            }
        }
    }

    @Test
    void eachReplyIsPostedAndAnotherRecordHearsItAndTheShellsChanges() throws Exception {
        var replies = new LinkedBlockingQueue<String>();
        try (var monitor = client.monitor("ca://a.TINP", value -> replies.add(value.asString()))) {
            assertThat(replies.take()).isEmpty();
            for (int i = 0; i < 2; i++) {
                client.put("a.AOUT", "?");
                exchange("?\\n", "same\\r\\n");
                assertThat(replies.take()).isEqualTo("same");
            }
            assertThat(monitor).isNotNull();
        }
        awaitText("listener.TINP", "same\\\\r\\\\n");

        ioc.shell().execute("asynSetTraceMask L0 0 warning");
        awaitText("listener.TB5", "On");
    }

    @Test
    void whatCannotBeDoneIsSaidInErrsAndFailsThePut() throws IOException {
        Options completion = Options.DEFAULT.withCompletion();
        awaitText("lost.ERRS", "there is no port none");
        assertThatThrownBy(() -> client.put("pva://lost.AOUT", "x", completion)).hasMessageContaining("not connected");

        client.put("a.ENBL", "Disable", completion);
        assertThatThrownBy(() -> client.put("pva://a.AOUT", "x", completion)).hasMessageContaining("disabled");
        awaitText("a.SEVR", "INVALID");

        client.put("a.ENBL", "Enable", completion);
        client.put("a.TFIL", "st.cmd", completion);
        assertThat(text("a.ERRS")).contains("NAME.log");
        client.put("a.TFIL", "port.log", completion);
        client.put("a.TMSK", 8, completion);
        client.put("a.AOUT", "traced");
        exchange("traced\\n", "\\r\\n");
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .until(() -> Files.readString(directory.resolve("port.log")).contains("L0 (a) write 7"));
    }

    @Test
    void hostInfoMovesThePortAndSerialOptionsReachATerminalServer() throws IOException {
        client.put("a.HOSTINFO", "127.0.0.1:" + server.getLocalPort() + " COM");
        try (Socket terminalServer = server.accept()) {
            var hex = HexFormat.of();
            InputStream in = terminalServer.getInputStream();
            String settings =
                    "fffa2c0b00fff0 fffa2c01%sfff0 fffa2c0208fff0 fffa2c0301fff0 fffa2c0401fff0 fffa2c0501fff0"
                            .replace(" ", "");
            assertThat(hex.formatHex(in.readNBytes(9))).isEqualTo("fffd00fffb00fffb2c");
            // It offers to echo, and agrees to the option for COM ports.
            terminalServer.getOutputStream().write(hex.parseHex("fffb01fffd2c"));
            assertThat(hex.formatHex(in.readNBytes(48))).isEqualTo("fffe01" + settings.formatted("00002580"));
            awaitText("a.BAUD", "9600");

            client.put("a.BAUD", "19200");
            assertThat(hex.formatHex(in.readNBytes(45))).isEqualTo(settings.formatted("00004b00"));
            client.put("a.AOUT", "\\xff");
            assertThat(hex.formatHex(in.readNBytes(3))).isEqualTo("ffff0a");
            terminalServer.getOutputStream().write(hex.parseHex("41fffa2c6500004b00fff0ffff420d0a"));

            awaitText("a.TINP", "A\\\\xffB");
            awaitText("a.LBAUD", "19200");
        }
    }
}

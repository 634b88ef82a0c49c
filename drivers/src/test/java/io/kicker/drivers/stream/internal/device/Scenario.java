package io.kicker.drivers.stream.internal.device;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.drivers.port.internal.Escapes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Plays the instrument on port L0 and the operator of an IOC. Each line is one of these:
 *
 * <pre>
 * protocol TEXT                              a line of p.proto
 * record TYPE NAME PROTOCOL [FIELD=VALUE...] with "-" for no protocol
 * script LINE                                a line of st.cmd
 * env NAME VALUE
 * start
 * put FIELD VALUE, shell LINE                the operator's actions
 * reply BYTES, hangup, reconnects            the instrument's actions
 * sends BYTES                                what must come next
 * holds RECORD FIELD=VALUE; ...              what the record must have once it is idle
 * </pre>
 */
final class Scenario implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 20_000;
    private static final Pattern FIELD = Pattern.compile("(\\w+)=(?:\"([^\"]*)\"|(\\S*))");

    private final ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    private final Path directory;
    private final StringBuilder protocols =
            new StringBuilder("ReplyTimeout = 20000; ReadTimeout = 20000; LockTimeout = 20000; PollPeriod = 10;\n");
    private final StringBuilder records = new StringBuilder();
    private final StringBuilder script = new StringBuilder();
    private final Map<String, String> environment = new HashMap<>();
    private final CompletableFuture<ShellIoc> ioc = new CompletableFuture<>();
    private @Nullable Socket connection;

    Scenario(Path directory) throws IOException {
        this.directory = directory;
        server.setSoTimeout(PATIENCE_MILLIS);
    }

    void play(String lines) throws IOException {
        for (String line : lines.lines().filter(each -> !each.isEmpty()).toList()) {
            try {
                step(firstWord(line), afterFirstWord(line));
            } catch (AssertionError | IOException e) {
                throw new AssertionError("at \"" + line + "\": " + e.getMessage(), e);
            }
        }
    }

    private void step(String verb, String rest) throws IOException {
        switch (verb) {
            case "protocol" -> protocols.append(rest).append('\n');
            case "record" -> addRecord(List.of(rest.split(" ", 4)));
            case "script" -> script.append(rest).append('\n');
            case "env" -> environment.put(firstWord(rest), afterFirstWord(rest));
            case "start" -> start();
            case "put" -> {
                ioc().run("dbpf " + rest);
                // Or the instrument's next reply could reach the port's loop before the record's request.
                ioc().settlePort();
            }
            case "shell" -> ioc().run(rest);
            case "reply" -> instrument().getOutputStream().write(Escapes.parse(rest));
            case "hangup" -> instrument().close();
            case "reconnects" -> accept();
            case "sends" -> expect(Escapes.parse(rest));
            case "holds" -> holds(firstWord(rest), afterFirstWord(rest));
            default -> throw new IllegalArgumentException(verb);
        }
    }

    private static String firstWord(String text) {
        return text.split(" ", 2)[0];
    }

    private static String afterFirstWord(String text) {
        return text.substring(text.indexOf(' ') + 1);
    }

    private void addRecord(List<String> words) {
        records.append("record(%s, \"%s\") {".formatted(words.get(0), words.get(1)));
        if (!words.get(2).equals("-")) {
            String link = words.get(0).matches(".*(o|out|oDirect)") ? "OUT" : "INP";
            records.append(" field(DTYP, stream) field(%s, \"@p.proto %s L0\")".formatted(link, words.get(2)));
        }
        records.append(FIELD.matcher(words.size() > 3 ? words.get(3) : "").replaceAll(" field($1, \"$2$3\")"));
        records.append("}\n");
    }

    /** The start waits for {@code @init}, which the next lines answer, so it has a thread of its own. */
    private void start() throws IOException {
        String terminator = script.indexOf("Eos") < 0 ? "Terminator = LF; " : "";
        Files.writeString(directory.resolve("p.proto"), terminator + protocols);
        Files.writeString(directory.resolve("p.db"), records);
        Files.writeString(
                directory.resolve("st.cmd"),
                "drvAsynIPPortConfigure L0 127.0.0.1:%d\n%sdbLoadRecords p.db\niocInit\n"
                        .formatted(server.getLocalPort(), script));
        ioc.completeAsync(
                () -> {
                    try {
                        return new ShellIoc(directory, environment);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> new Thread(task).start());
        accept();
        if (protocols.indexOf("@init") < 0) {
            ioc().run("asynWaitConnect L0 20");
        }
    }

    private void accept() throws IOException {
        Socket next = server.accept();
        next.setSoTimeout(PATIENCE_MILLIS);
        next.setTcpNoDelay(true);
        if (connection != null) {
            connection.close();
        }
        connection = next;
    }

    private void expect(byte[] bytes) throws IOException {
        byte[] sent = instrument().getInputStream().readNBytes(bytes.length);
        assertThat(new String(sent, ISO_8859_1)).isEqualTo(new String(bytes, ISO_8859_1));
    }

    private void holds(String record, String fields) {
        ShellIoc.awaitThat(() -> {
            assertThat(ioc().get(record + ".PACT")).as("PACT").isEqualTo("0");
            for (String field : fields.split("; ", -1)) {
                String name = field.substring(0, field.indexOf('='));
                assertThat(name + "=" + ioc().get(record + "." + name)).isEqualTo(field);
            }
        });
    }

    ShellIoc ioc() {
        return ioc.join();
    }

    Socket instrument() {
        return Objects.requireNonNull(connection);
    }

    /** Stops the IOC, which must have sent nothing more. */
    @Override
    public void close() throws IOException {
        try (server;
                Socket last = connection) {
            if (last != null) {
                ioc().close();
                assertThat(last.isClosed() ? 0 : last.getInputStream().available())
                        .as("bytes that were not expected")
                        .isZero();
            }
        }
    }
}

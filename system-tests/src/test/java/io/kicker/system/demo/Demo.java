package io.kicker.system.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.cli.internal.Kicker;
import io.kicker.cli.internal.option.Invocation;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code kicker ioc --demo} on private ports, with a keyboard at its shell. */
final class Demo implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Pattern LINK = Pattern.compile("(http://\\S+#\\S+)\\R");

    final Network network = Network.isolated();

    private final StringWriter printed = new StringWriter();
    private final PipedOutputStream keyboard = new PipedOutputStream();
    private final CompletableFuture<Integer> status;
    private final URI link;

    Demo(String... flags) throws IOException {
        var printer = new PrintWriter(printed, true);
        var invocation = new Invocation(network.environment(), new PipedInputStream(keyboard), printer, printer, false);
        String[] args =
                Stream.concat(Stream.of("ioc", "--demo"), Stream.of(flags)).toArray(String[]::new);
        status = CompletableFuture.supplyAsync(() -> Kicker.run(invocation, args), task -> new Thread(task).start());
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(printed.toString()).containsPattern(LINK));
        link = URI.create(LINK.matcher(printed.toString())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    /** The link that it says to open. */
    URI link() {
        return link;
    }

    /** All that it has printed, on either stream. */
    String printed() {
        return printed.toString();
    }

    void type(String line) throws IOException {
        keyboard.write((line + "\n").getBytes(UTF_8));
        keyboard.flush();
    }

    @Override
    public void close() throws IOException {
        type("exit");
        keyboard.close();
        assertThat(status).succeedsWithin(PATIENCE).isEqualTo(0);
    }
}

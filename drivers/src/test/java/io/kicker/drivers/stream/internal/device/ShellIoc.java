package io.kicker.drivers.stream.internal.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.drivers.port.internal.Port;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** An IOC that a test works through its shell. */
final class ShellIoc implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final StringWriter results = new StringWriter();
    private final Ioc ioc;

    /** Runs {@code st.cmd} of the directory. */
    ShellIoc(Path directory, Map<String, String> environment) throws IOException {
        ioc = Ioc.builder()
                .network(Network.isolated())
                .directory(directory)
                .environment(environment)
                .console(new PrintWriter(results), new PrintWriter(Writer.nullWriter()))
                .script(directory.resolve("st.cmd"))
                .start();
    }

    /** Gives what the line prints. */
    String run(String line) {
        results.getBuffer().setLength(0);
        ioc.shell().execute(line);
        return results.toString();
    }

    /** Waits until the first port has run the tasks that it has been given. */
    void settlePort() {
        var ran = new CompletableFuture<Void>();
        ((Port) ioc.ports().get(0)).execute(() -> ran.complete(null));
        assertThat(ran).succeedsWithin(PATIENCE);
    }

    /** What {@code dbgf} shows, without its type, quotes and hexadecimal. */
    String get(String field) {
        return run("dbgf " + field)
                .replaceAll("^\\S+:|\\\\?\"| = (-?0x\\w+|'.')", "")
                .replaceAll("\\s+", " ")
                .strip();
    }

    void awaitValue(String field, String value) {
        awaitThat(() -> assertThat(get(field)).as(field).isEqualTo(value));
    }

    static void awaitThat(Runnable assertion) {
        await().atMost(PATIENCE)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .untilAsserted(assertion::run);
    }

    @Override
    public void close() {
        ioc.close();
    }
}

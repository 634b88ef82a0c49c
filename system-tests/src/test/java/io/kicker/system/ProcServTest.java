package io.kicker.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.cli.internal.Main;
import io.kicker.network.Network;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An IOC as sites run it: under procServ, or with no shell at all. */
class ProcServTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();
    private final StringBuilder seen = new StringBuilder();

    @AfterEach
    void stop() {
        for (Process process : started) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    /** An empty TERM stands for none, as under systemd. */
    @Tag("peers")
    @ParameterizedTest
    @ValueSource(strings = {"", "xterm", "dumb"})
    void theShellPromptsEchoesAndAnswers(String term) throws IOException {
        Path socket = folder.resolve("console");
        start(List.of("procServ", "--foreground", "--wait", "--noautorestart", "--port=unix:" + socket), term);
        await().atMost(PATIENCE).ignoreExceptions().until(() -> {
            SocketChannel.open(UnixDomainSocketAddress.of(socket)).close();
            return true;
        });
        try (var console = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            console.configureBlocking(false);
            // ^R starts the child. A query of the terminal would be answered by whoever later shows the log.
            assertThat(type(console, "\u0012", "epics> ")).doesNotContain("\u001b[c");
            type(console, "dbpf x 42", "dbpf x 42");
            assertThat(type(console, "\r", "epics> "))
                    .containsPattern("DBF_DOUBLE: +42")
                    .doesNotContain(">....");
            if (!term.equals("dumb")) {
                type(console, "\u0010", "dbpf x 42"); // ^P recalls the line.
                type(console, "\r", "DBF_DOUBLE");
            }
            type(console, "exit\r", "exit status = 0");
        }
    }

    @Test
    void aHangUpDoesNotEndAnIocWithoutAShell() throws IOException, InterruptedException {
        Process ioc = start(List.of(), "", "-S");
        await().atMost(PATIENCE)
                .until(() -> Files.readString(folder.resolve("log")).contains("iocRun"));
        // The status shows which of the two signals ended it.
        new ProcessBuilder("sh", "-c", "kill -HUP $0; sleep 0.3; kill -TERM $0", Long.toString(ioc.pid()))
                .start()
                .waitFor();
        assertThat(ioc.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        assertThat(ioc.exitValue()).isEqualTo(128 + 15);
    }

    private Process start(List<String> supervisor, String term, String... flags) throws IOException {
        Files.writeString(folder.resolve("x.db"), "record(ao, x) {}");
        Files.writeString(folder.resolve("st.cmd"), "dbLoadRecords x.db\niocInit\n");
        var command = new ArrayList<>(supervisor);
        command.addAll(Jvm.command(List.of(), Main.class.getName(), "ioc", "--network=local", "st.cmd"));
        command.addAll(List.of(flags));
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().putAll(Network.isolated().environment());
        builder.environment().put("EPICS_IOCSH_HISTFILE", "");
        builder.environment().compute("TERM", (name, old) -> term.isEmpty() ? null : term);
        Process process = builder.start();
        started.add(process);
        return process;
    }

    /** Sends keys, and gives what comes back, up to the text that is expected. */
    private String type(SocketChannel console, String keys, String expected) throws IOException {
        seen.setLength(0);
        console.write(StandardCharsets.ISO_8859_1.encode(keys));
        await().atMost(PATIENCE).untilAsserted(() -> {
            var bytes = ByteBuffer.allocate(1 << 16);
            console.read(bytes);
            assertThat(seen.append(StandardCharsets.ISO_8859_1.decode(bytes.flip())))
                    .contains(expected);
        });
        return seen.toString();
    }
}

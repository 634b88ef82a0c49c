package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.ioc.shared.output.IocOutput;
import io.kicker.ioc.shared.output.Topic;
import io.kicker.ioc.time.ManualClock;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StalledConsoleTest {
    private static final Map<String, String> SMALL_QUEUE = Map.of("EPICS_KICKER_MAX_OUTPUT_BYTES", "4K");

    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
    private final StringWriter printed = new StringWriter();
    private final PrintWriter stalled = new PrintWriter(printed) {
        @Override
        public void write(String text, int offset, int length) {
            resumed.join();
            super.write(text, offset, length);
        }
    };

    @Test
    void theScriptAndTheScansGoOnAndWhatWasLeftOutIsCounted(@TempDir Path directory) throws IOException {
        var clock = new ManualClock(Instant.EPOCH);
        try (Ioc ioc = Ioc.builder()
                .network(Network.isolated())
                .clock(clock)
                .environment(SMALL_QUEUE)
                .console(stalled, stalled)
                .loadText("""
                        record(calc, count) { field(SCAN, "1 second") field(CALC, "VAL+1") field(TPRO, 1) field(FLNK, say) }
                        record(stringout, say) { field(DTYP, stdio) field(OUT, "@stderr") field(VAL, hello) }
                        """)
                .script(Files.writeString(directory.resolve("st.cmd"), "errlog early\niocInit\nerrlog late"))
                .start()) {
            clock.advance(Duration.ofSeconds(100));
            resumed.complete(true);
            ioc.shell().execute("dbgf count");
        }

        assertThat(printed.toString()).contains("early", "late", "dbProcess of 'count'", "hello", "DBF_DOUBLE:");
        assertThat(printed.toString()).containsPattern("DBF_DOUBLE: +100").containsPattern("Left out 2\\d\\d lines");
    }

    @Test
    void aStalledSinkHoldsUpNoOtherAndLosesNoResult() {
        var errors = new StringWriter();
        try (IocOutput output = IocOutput.toConsole(stalled, new PrintWriter(errors))) {
            output.limit(Settings.of(SMALL_QUEUE));
            var shell = new Thread(() -> IntStream.range(0, 1000).forEach(output.results()::println));
            shell.start();
            await().until(() -> shell.getState() == Thread.State.TIMED_WAITING);

            output.stream(Topic.ERRORS).println("5 µA");
            await().until(() -> errors.toString().equals("5 µA" + System.lineSeparator()));
            resumed.complete(true);
            await().until(() -> !shell.isAlive());
        }

        assertThat(printed.toString().lines().map(Integer::valueOf))
                .isEqualTo(IntStream.range(0, 1000).boxed().toList());
    }
}

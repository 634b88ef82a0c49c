package io.kicker.drivers.port.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The clock stands still during each scan, so a healthy record that had to wait for any time-out would never finish. */
class DeafPortsTest {
    private static final int PORTS = 200;

    /** Long enough for the deaf to time out, wait for a late reply, and ask again. */
    private static final int SCANS = 50;

    private final List<MockInstrument> instruments = new ArrayList<>();

    @AfterEach
    void close() throws IOException {
        for (MockInstrument instrument : instruments) {
            instrument.close();
        }
    }

    @Test
    void withHalfThePortsDeafNoHealthyRecordMissesAScan(@TempDir Path directory) throws IOException {
        var script = new StringBuilder();
        var database = new StringBuilder();
        for (int port = 0; port < PORTS; port++) {
            var requests = new AtomicInteger();
            boolean isDeaf = port % 2 == 1;
            instruments.add(new MockInstrument(0, line -> isDeaf ? null : requests.incrementAndGet() + "\n"));
            script.append("drvAsynIPPortConfigure P%1$d 127.0.0.1:%2$d\nasynWaitConnect P%1$d 30\n"
                    .formatted(port, instruments.get(port).port()));
            database.append("""
                    record(longin, r%1$d) { field(DTYP, stream) field(INP, "@count.proto get P%1$d") field(SCAN, ".1 second") }
                    """.formatted(port));
        }
        Files.writeString(directory.resolve("count.proto"), "Terminator = LF; get { out \"?\"; in \"%d\"; }");
        var clock = new ManualClock(Instant.ofEpochSecond(1_700_000_000));
        try (Ioc ioc = Ioc.builder()
                        .network(Network.isolated())
                        .clock(clock)
                        .directory(directory)
                        .console(new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()))
                        .loadText(database.toString())
                        .script(Files.writeString(directory.resolve("st.cmd"), script))
                        .start();
                Client client = Client.builder(ioc.network())
                        .timeout(Duration.ofSeconds(30))
                        .build()) {
            var counts = new AtomicIntegerArray(PORTS / 2);
            IntStream.range(0, counts.length())
                    .forEach(i -> client.monitor("ca://r" + 2 * i, value -> counts.set(i, value.asInt())));

            for (int scan = 1; scan <= SCANS; scan++) {
                int expected = scan;
                clock.advance(Duration.ofMillis(100));
                await().atMost(Duration.ofSeconds(30))
                        .pollInterval(Duration.ofMillis(2))
                        .untilAsserted(() -> assertThat(
                                        IntStream.range(0, counts.length()).map(counts::get))
                                .containsOnly(expected));
            }

            for (int port = 0; port < PORTS; port++) {
                assertThat(client.get("ca://r" + port).severity())
                        .isEqualTo(port % 2 == 1 ? Severity.INVALID : Severity.NO_ALARM);
            }
            assertThat(client.get("r1.STAT").asString()).isEqualTo("TIMEOUT");
        }
    }
}

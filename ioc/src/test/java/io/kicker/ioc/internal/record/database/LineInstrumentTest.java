package io.kicker.ioc.internal.record.database;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the example's plug-in, and runs it against an instrument on loopback. */
class LineInstrumentTest {
    private static final Path EXAMPLE = Stream.of("../examples/line-instrument", "examples/line-instrument")
            .map(Path::of)
            .filter(Files::isDirectory)
            .findFirst()
            .orElseThrow();

    @Test
    void aSimulationStandsInForTheExample(@TempDir Path folder) throws Exception {
        build(folder);
        var messages = new StringWriter();
        Ioc.builder()
                .network(Network.isolated())
                .simulate()
                .plugins(folder)
                .console(new PrintWriter(messages), new PrintWriter(messages))
                .load(EXAMPLE.resolve("supply.db"), Map.of("P", "", "AT", "127.0.0.1:1"))
                .check();
        assertThat(messages.toString()).contains("simulated device support: ");
    }

    @Test
    void theExampleSetsAndReadsAnInstrumentAndConnectsAgainAfterALoss(@TempDir Path folder) throws Exception {
        build(folder);
        try (var instrument = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Ioc ioc = Ioc.builder()
                        .network(Network.isolated())
                        .plugins(folder)
                        .clock(new ManualClock(Instant.parse("2030-01-01T00:00:00Z")))
                        .load(
                                EXAMPLE.resolve("supply.db"),
                                Map.of("P", "", "AT", "127.0.0.1:" + instrument.getLocalPort()))
                        .start()) {
            instrument.setSoTimeout(30_000);
            Channel current = open(ioc, "Current");
            CompletionStage<Void> set = open(ioc, "Current:SP").put(new Sample().setDouble(1.5), Request.BLOCKING);
            try (Socket line = instrument.accept()) {
                line.setSoTimeout(30_000);
                var in = new BufferedReader(new InputStreamReader(line.getInputStream(), US_ASCII));
                assertThat(in.readLine()).isEqualTo("CURR 1.5");
                assertThat(set).succeedsWithin(Duration.ofSeconds(30));
                line.getOutputStream().write("+1.49E0\r\n".getBytes(US_ASCII));
                assertThat(processed(current).getDouble()).isEqualTo(1.49);
                assertThat(in.readLine()).isEqualTo("MEAS:CURR?");
            }
            assertThat(processed(current).alarm().severity()).isEqualTo(Severity.INVALID);

            CompletionStage<Void> again = current.process();
            try (Socket line = instrument.accept()) {
                line.getOutputStream().write("2\n".getBytes(US_ASCII));
                assertThat(again).succeedsWithin(Duration.ofSeconds(30));
            }
            var sample = new Sample();
            current.read(sample);
            assertThat(List.of(sample.value(), sample.alarm())).containsExactly(2.0, Alarm.NONE);
        }
    }

    private static void build(Path folder) throws URISyntaxException {
        String classes = folder.resolve("classes").toString();
        String path = locationOf(Device.class) + File.pathSeparator + locationOf(Sample.class);
        run(
                "javac",
                "-proc:none",
                "-nowarn",
                "-cp",
                path,
                "-d",
                classes,
                EXAMPLE.resolve("src/main/java/org/example/line/LineInstrument.java")
                        .toString());
        run(
                "jar",
                "cf",
                folder.resolve("line.jar").toString(),
                "-C",
                classes,
                ".",
                "-C",
                EXAMPLE.resolve("src/main/resources").toString(),
                "META-INF");
    }

    private static Path locationOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private static Channel open(Ioc ioc, String name) {
        var caller = new Caller("tester", InetAddress.getLoopbackAddress(), Protocol.LOCAL);
        return Objects.requireNonNull(ioc.channels().open(name, caller, Channel.Listener.NONE));
    }

    private static Sample processed(Channel channel) {
        assertThat(channel.process()).succeedsWithin(Duration.ofSeconds(30));
        var sample = new Sample();
        channel.read(sample);
        return sample;
    }
}

package io.kicker.drivers.stream.internal.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The manual's example, against an instrument that others wrote. */
@Tag("peers")
class LewisTest {
    private static final Path EXAMPLE =
            Path.of(Files.exists(Path.of("examples")) ? "." : "..", "examples", "stream-bath");

    @Test
    void theBathIsFoundWhenItIsSwitchedOnAndThenWarmsUp() throws IOException {
        int port = freePort();
        try (var ioc = new ShellIoc(EXAMPLE.toAbsolutePath(), Map.of("BATH", "127.0.0.1:" + port))) {
            ioc.awaitValue("BATH:Temperature.STAT", "COMM");
            assertThat(ioc.get("BATH:Temperature.AMSG")).contains("refused");

            Process bath = startBath(port);
            try {
                ioc.awaitValue("BATH:Temperature", "24");
                ioc.awaitValue("BATH:Setpoint", "24");
                ioc.run("dbpf BATH:Setpoint 24.5");
                ioc.run("dbpf BATH:Pump On");
                ioc.awaitValue("BATH:Temperature", "24.5");
                assertThat(ioc.get("BATH:Setpoint.SEVR")).isEqualTo("NO_ALARM");
            } finally {
                bath.destroyForcibly();
            }
            ioc.awaitValue("BATH:Temperature.SEVR", "INVALID");
        }
    }

    private static int freePort() throws IOException {
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }

    private static Process startBath(int port) throws IOException {
        String python = Objects.requireNonNull(System.getenv("KICKER_TEST_PYTHON"), "KICKER_TEST_PYTHON is not set");
        String address = "julabo-version-1: {bind_address: 127.0.0.1, port: " + port + "}";
        return new ProcessBuilder(python, "-m", "lewis", "julabo", "-o", "error", "-e", "100", "-p", address)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}

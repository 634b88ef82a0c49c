package io.kicker.drivers.port.internal.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.drivers.port.internal.MockInstrument;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortCommandsTest {
    /** Prints the name of a pseudo-terminal, and answers one line with the speed that the line has by then. */
    private static final String SERIAL_INSTRUMENT = """
            import os, sys, termios
            master, line = os.openpty()
            print(os.ttyname(line), flush=True)
            request = b''
            while not request.endswith(b'\\r'):
                request += os.read(master, 100)
            fast = termios.tcgetattr(line)[4] == termios.B19200
            os.write(master, request[:-1] + (b' at 19200\\r' if fast else b' at another speed\\r'))
            sys.stdin.read()
            """;

    /** Prints its port, and answers one broadcast on loopback, to which Java cannot bind. */
    private static final String BROADCAST_INSTRUMENT = """
            import socket
            s = socket.socket(type=socket.SOCK_DGRAM)
            s.bind(('127.255.255.255', 0))
            print(s.getsockname()[1], flush=True)
            request, peer = s.recvfrom(100)
            s.sendto(request.upper(), peer)
            """;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final Path directory;

    PortCommandsTest(@TempDir Path directory) {
        this.directory = directory;
    }

    private IocBuilder script(String text) throws IOException {
        return Ioc.builder()
                .network(Network.isolated())
                .directory(directory)
                .console(new PrintWriter(out), new PrintWriter(err))
                .script(Files.writeString(directory.resolve("st.cmd"), text));
    }

    private static String connect(String command, String address) {
        return command + "(L0, \"" + address + "\", 0, 0, 0)\nasynOctetConnect(dev, L0, 0, 30)\n";
    }

    @Test
    void aScriptTalksToAnInstrumentWithATrace() throws IOException {
        try (var instrument = new MockInstrument(0, line -> "ACME\t1\r\n")) {
            script(connect("drvAsynIPPortConfigure", "localhost:" + instrument.port()) + """
                    asynOctetSetInputEos(L0, 0, "\\r\\n")
                    asynOctetSetOutputEos(L0, 0, "\\012")
                    asynSetOption(L0, 0, baud, 9600)
                    asynSetTraceMask(L0, -1, ASYN_TRACE_ERROR|driver)
                    asynSetTraceIOMask(L0, -1, 0x6)
                    asynSetTraceInfoMask(L0, -1, 0)
                    asynSetTraceFile(L0, -1, trace.txt)
                    asynOctetWriteRead(dev, "*IDN?")
                    asynSetTraceMask(L9, -1, 1)
                    asynReport 2
                    """)
                    .prepare()
                    .close();

            assertThat(out.toString().lines()).contains("ACME\\t1", "L0 localhost:" + instrument.port() + " connected");
            assertThat(out.toString())
                    .contains("bytes sent 6, bytes received 8", "(asynOctetWriteRead) sent 6 \"*IDN?\\n\"");
            assertThat(err.toString()).contains("warning: L0: there is no option baud", "there is no port L9");
            assertThat(Files.readAllLines(directory.resolve("trace.txt")))
                    .contains("L0 (asynOctetWriteRead) write 6 \"*IDN?\\n\" 2a 49 44 4e 3f 0a");
        }
    }

    /** Under noProcessEos, no terminator is added, and a read takes what has come. */
    @Test
    void aPortOnUdpGetsItsReply() throws IOException {
        try (var instrument = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            CompletableFuture<Void> echoed = CompletableFuture.runAsync(() -> {
                try {
                    var packet = new DatagramPacket(new byte[100], 100);
                    instrument.receive(packet);
                    instrument.send(packet);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });

            script(connect("drvAsynIPPortConfigure", "127.0.0.1:" + instrument.getLocalPort() + " udp")
                                    .replace("0, 0, 0", "0, 0, 1")
                            + "asynOctetSetOutputEos(L0, 0, x)\nasynOctetWriteRead(dev, \"a\\0b\")")
                    .prepare()
                    .close();

            assertThat(out.toString().lines()).as(err.toString()).contains("a\\x00b");
            assertThat(err.toString()).contains("noProcessEos");
            assertThat(echoed).succeedsWithin(Duration.ofSeconds(30));
        }
    }

    @Test
    @Tag("peers")
    void aBroadcastIsAnsweredFromAnotherAddress() throws IOException {
        Process instrument = new ProcessBuilder("python3", "-c", BROADCAST_INSTRUMENT).start();
        try (var ports = instrument.inputReader()) {
            script(connect("drvAsynIPPortConfigure", "127.255.255.255:" + ports.readLine() + " UDP*")
                            + "asynOctetWriteRead(dev, who, 3)")
                    .prepare()
                    .close();

            assertThat(out.toString().lines()).as(err.toString()).contains("WHO");
        } finally {
            instrument.destroy();
        }
    }

    @Test
    @Tag("peers")
    void aSerialPortTakesItsOptions() throws IOException {
        Process instrument = new ProcessBuilder("python3", "-c", SERIAL_INSTRUMENT).start();
        try (var names = instrument.inputReader()) {
            script(connect("drvAsynSerialPortConfigure", names.readLine()) + """
                    asynWaitConnect(L0, 30)
                    asynSetOption(L0, 0, baud, 19200)
                    asynOctetSetInputEos(L0, 0, "\\r")
                    asynOctetSetOutputEos(L0, 0, "\\r")
                    asynOctetWriteRead(dev, hello)
                    """)
                    .prepare()
                    .close();

            assertThat(out.toString().lines()).as(err.toString()).contains("hello at 19200");
        } finally {
            instrument.destroy();
        }
    }

    @Test
    void anAbsentInstrumentDoesNotStopTheScriptAndABadAddressDoes() throws IOException {
        script(connect("drvAsynSerialPortConfigure", "./absent") + "asynOctetWrite(dev, a)\necho next")
                .prepare()
                .close();

        assertThat(err.toString()).contains("L0: no such device");
        assertThat(out.toString().lines()).contains("next");
        assertThatThrownBy(() -> script("drvAsynIPPortConfigure(L0, 127.0.0.1)").prepare())
                .hasMessageContaining("st.cmd:1: \"127.0.0.1\" is not an address");
    }

    @Test
    void aSimulationTakesATraceOfAPortThatItLacks() throws IOException {
        script("asynSetTraceIOMask(CAM, 0, 2)").simulate().start().close();
        assertThat(out.toString()).contains("CAM has no bytes to trace");
        assertThat(err.toString()).doesNotContain("no port");
    }

    @Test
    void neitherACheckNorASimulationConnects() throws IOException {
        try (var instrument =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            String text = connect(
                            "drvAsynIPPortConfigure",
                            "127.0.0.1:" + instrument.socket().getLocalPort())
                    + "asynWaitConnect(L0, 30)\nasynSetTraceMask(L0, 0, loud)";

            assertThat(script(text).check())
                    .map(fault -> fault.location().line())
                    .containsExactly(4);
            script(text).simulate().start().close();

            instrument.configureBlocking(false);
            assertThat(instrument.accept()).isNull();
        }
    }
}

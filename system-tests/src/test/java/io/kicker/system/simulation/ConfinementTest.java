package io.kicker.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.testing.TestIoc;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A simulation leaves alone the equipment that its script names, which the same script reaches in a real IOC. */
@EnabledOnOs(OS.LINUX)
class ConfinementTest {
    private static final InetSocketAddress FREE_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final List<String> STREAM_PORTS = List.of("TCP", "UDP", "TTY");

    private final Set<String> reached = ConcurrentHashMap.newKeySet();

    @Test
    void opensNoSocketOrSerialLine(@TempDir Path folder) throws Exception {
        // Opening a FIFO for writing waits until someone opens it for reading, so it shows who has tried it for a line.
        Path line = folder.resolve("tty");
        assertThat(new ProcessBuilder("mkfifo", line.toString()).start().waitFor())
                .isZero();
        var lineOpened = new FutureTask<>(() -> {
            new FileOutputStream(line.toFile()).close();
            return reached.add("TTY");
        });
        new Thread(lineOpened, "line").start();
        try (var tcp = ServerSocketChannel.open().bind(FREE_PORT);
                var udp = DatagramChannel.open().bind(FREE_PORT)) {
            tcp.configureBlocking(false);
            udp.configureBlocking(false);
            layOut(folder, tcp.socket().getLocalPort(), udp.socket().getLocalPort(), line);
            try (TestIoc ioc = iocIn(folder).withSimulation().start()) {
                ioc.advance(Duration.ofSeconds(3));
                ioc.put("asyn.HOSTINFO", "localhost:" + tcp.socket().getLocalPort());
                ioc.ioc().shell().execute("portFault TCP dead");
                ioc.advance(Duration.ofSeconds(3));
                ioc.ioc().shell().execute("portFault TCP none");
                ioc.advance(Duration.ofSeconds(3));
                assertThat(ioc.ioc().ports())
                        .hasSize(7)
                        .allMatch(port -> port.problem().isEmpty());
                STREAM_PORTS.forEach(
                        port -> assertThat(ioc.get(port + ".SEVR").asString()).isEqualTo("NO_ALARM"));
            }
            assertThat(poll(tcp, udp)).isEmpty();
            assertThat(folder.resolve("trace.log")).doesNotExist();
            try (TestIoc real = iocIn(folder).withRealTime().start()) {
                await().atMost(Duration.ofSeconds(60))
                        .until(() -> poll(tcp, udp).containsAll(STREAM_PORTS));
                assertThat(real.ioc().ports()).hasSize(7);
            }
        } finally {
            new RandomAccessFile(line.toFile(), "rw").close();
        }
    }

    private static void layOut(Path folder, int tcp, int udp, Path line) throws IOException {
        Files.writeString(folder.resolve("a.proto"), "Terminator = LF; get { out \"T?\"; in \"%f\"; }");
        Files.writeString(folder.resolve("st.cmd"), """
                drvAsynIPPortConfigure TCP 127.0.0.1:%1$d
                drvAsynIPPortConfigure UDP "127.0.0.1:%2$d UDP"
                drvAsynIPPortConfigure COM "127.0.0.1:%1$d COM"
                drvAsynIPPortConfigure HTTP "localhost:%1$d HTTP"
                drvAsynSerialPortConfigure TTY %3$s
                asynSetOption TTY 0 baud 19200
                asynSetTraceFile TCP 0 trace.log
                drvAsynIPPortConfigure PLC 127.0.0.1:%1$d
                modbusInterposeConfig PLC 0
                drvModbusAsynConfigure COILS PLC 1 1 0 8 0 100
                epicsEnvSet EPICS_IOC_LOG_INET 127.0.0.1
                epicsEnvSet EPICS_IOC_LOG_PORT %1$d
                iocLogInit
                caPutLogInit 127.0.0.1:%1$d
                epicsEnvSet EPICS_CA_ADDR_LIST 127.0.0.1:%2$d
                epicsEnvSet EPICS_PVA_ADDR_LIST 127.0.0.1:%2$d
                epicsEnvSet EPICS_CA_NAME_SERVERS 127.0.0.1:%1$d
                epicsEnvSet EPICS_PVA_NAME_SERVERS 127.0.0.1:%1$d
                """.formatted(tcp, udp, line));
    }

    private static TestIoc iocIn(Path folder) {
        var database = new StringBuilder("""
                record(asyn, asyn) { field(PORT, TCP) }
                record(calc, far) { field(INPA, "elsewhere CP") field(INPB, {pva: {pv: "elsewhere"}}) }
                """);
        for (String port : STREAM_PORTS) {
            database.append(
                    "record(ai, %1$s) { field(DTYP, stream) field(INP, \"@a.proto get %1$s\") field(SCAN, \".1 second\") }"
                            .formatted(port));
        }
        return TestIoc.of(database.toString())
                .with(builder -> builder.directory(folder).script(folder.resolve("st.cmd")));
    }

    private Set<String> poll(ServerSocketChannel tcp, DatagramChannel udp) throws IOException {
        try (SocketChannel accepted = tcp.accept()) {
            if (accepted != null) {
                reached.add("TCP");
            }
        }
        if (udp.receive(ByteBuffer.allocate(1)) != null) {
            reached.add("UDP");
        }
        return reached;
    }
}

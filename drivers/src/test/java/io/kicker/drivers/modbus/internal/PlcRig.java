package io.kicker.drivers.modbus.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.drivers.port.internal.Port;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.port.PortView.Counter;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Request;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** An IOC on a manual clock, whose port {@code PLC} leads to a socket on loopback. The test plays the PLC. */
final class PlcRig implements AutoCloseable {
    final ManualClock clock = new ManualClock(Instant.parse("2020-01-01T00:00:00Z"));
    final StringWriter console = new StringWriter();

    private final Path directory;
    private final boolean isUdp;
    private final ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final DatagramSocket datagrams = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final DatagramPacket packet = new DatagramPacket(new byte[600], 600);
    private @Nullable Socket connection;
    private @Nullable Ioc ioc;
    private Future<?> started = CompletableFuture.completedFuture(null);
    private long bytesSent;
    private String portOptions = "";

    PlcRig(Path directory, boolean isUdp) throws IOException {
        this.directory = directory;
        this.isUdp = isUdp;
        server.setSoTimeout(30_000);
        datagrams.setSoTimeout(30_000);
    }

    void withoutAutoConnect() {
        portOptions = " 0 1";
    }

    IocBuilder builder(String script, String database) throws IOException {
        Files.writeString(directory.resolve("plc.db"), database);
        String far = isUdp ? datagrams.getLocalPort() + " UDP" : Integer.toString(server.getLocalPort());
        String whole = "drvAsynIPPortConfigure PLC \"127.0.0.1:" + far + "\"" + portOptions
                + "\nasynSetOption PLC 0 lateReplyTimeout 0\n" + script + "\ndbLoadRecords plc.db\n";
        return Ioc.builder()
                .network(Network.isolated())
                .directory(directory)
                .clock(clock)
                .console(new PrintWriter(console), new PrintWriter(console))
                .script(Files.writeString(directory.resolve("st.cmd"), whole));
    }

    /** It does not wait for the start, which may need the PLC. */
    void start(String script, String database) throws IOException {
        Ioc prepared = builder(script, database).prepare();
        ioc = prepared;
        var start = new FutureTask<>(() -> {
            prepared.start();
            return true;
        });
        started = start;
        new Thread(start, "start").start();
    }

    Ioc ioc() {
        assertThat(started).as("%s", console).succeedsWithin(Duration.ofSeconds(30));
        return Objects.requireNonNull(ioc);
    }

    private Port port() {
        return (Port) Objects.requireNonNull(ioc).ports().get(0);
    }

    private Socket connection() throws IOException {
        if (connection == null) {
            connection = server.accept();
            connection.setSoTimeout(30_000);
            connection.setTcpNoDelay(true);
        }
        return connection;
    }

    /** Waits for a request, which must be these bytes, in hex. */
    void expect(String request) throws IOException {
        byte[] wanted = HexFormat.of().parseHex(request.replace(" ", ""));
        byte[] got;
        if (isUdp) {
            packet.setLength(packet.getData().length);
            datagrams.receive(packet);
            got = Arrays.copyOf(packet.getData(), packet.getLength());
        } else {
            got = connection().getInputStream().readNBytes(wanted.length);
        }
        assertThat(HexFormat.of().formatHex(got)).isEqualTo(HexFormat.of().formatHex(wanted));
    }

    /** Sends bytes, in hex, and waits until the IOC has dealt with them. */
    void send(String reply) throws IOException {
        byte[] bytes = HexFormat.of().parseHex(reply.replace(" ", ""));
        if (isUdp) {
            datagrams.send(new DatagramPacket(bytes, bytes.length, packet.getSocketAddress()));
        } else {
            connection().getOutputStream().write(bytes);
        }
        bytesSent += bytes.length;
        until(() -> assertThat(port().count(Counter.BYTES_RECEIVED)).isEqualTo(bytesSent));
        settle();
    }

    void expectHangUp() throws IOException {
        assertThat(connection().getInputStream().read()).isEqualTo(-1);
        hangUp();
    }

    void hangUp() throws IOException {
        connection().close();
        connection = null;
    }

    /** Waits for the tasks on the port's loop, and for those that they add. */
    void settle() {
        for (int round = 0; round < 4; round++) {
            var ran = new CompletableFuture<Boolean>();
            port().execute(() -> ran.complete(true));
            assertThat(ran).succeedsWithin(Duration.ofSeconds(30));
        }
    }

    void advance(double seconds) {
        settle();
        clock.advance(Duration.ofNanos((long) (seconds * 1e9)));
        settle();
    }

    long bytesFromIoc() {
        settle();
        return port().count(Counter.BYTES_SENT);
    }

    /** A put with completion. */
    CompletableFuture<Void> put(String name, Object value) {
        Channel channel = open(name);
        try {
            return channel.put(new Sample().setValue(value), Request.BLOCKING).toCompletableFuture();
        } catch (ChannelException atOnce) {
            return CompletableFuture.failedFuture(atOnce);
        }
    }

    Sample get(String name) {
        var sample = new Sample();
        open(name).read(sample);
        return sample;
    }

    /** Waits until a record shows a value, followed by its status, severity and message if it has an alarm. */
    void shows(String name, String expected) {
        until(() -> {
            Sample sample = get(name);
            Alarm alarm = sample.alarm();
            String status = " " + alarm.condition() + " " + alarm.severity() + " " + alarm.message();
            assertThat((sample.value() + (alarm.equals(Alarm.NONE) ? "" : status)).strip())
                    .as(name)
                    .isEqualTo(expected);
        });
    }

    private Channel open(String name) {
        return Objects.requireNonNull(
                ioc().channels().open(name, Caller.ofIoc(Protocol.LOCAL), Channel.Listener.NONE), name);
    }

    static void until(Runnable assertion) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .untilAsserted(assertion::run);
    }

    @Override
    public void close() throws IOException {
        if (ioc != null) {
            ioc.close();
        }
        if (connection != null) {
            connection.close();
        }
        server.close();
        datagrams.close();
    }
}

package io.kicker.client;

import static io.kicker.client.Failures.assertFails;
import static io.kicker.client.Recorder.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.Repeater;
import io.kicker.channel.Protocol;
import io.kicker.client.ClientException.Reason;
import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import io.kicker.pva.shared.Guid;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaBeacon;
import io.kicker.server.Server;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    @RegisterExtension
    final Site site = new Site();

    @Test
    void aMissingPvSaysWhereItWasLookedFor() {
        assertFails(Reason.NOT_CONNECTED, () -> site.client.get("nope", Site.BRIEFLY))
                .startsWith("cannot get nope: not found within 0.15 s. Searched over CA at 127.0.0.1:")
                .contains("and over PVA at 127.0.0.1:", "Check the name", "the network is local");
        assertFails(Reason.INVALID, () -> site.client.get("x".repeat(981))).contains("980 bytes");
    }

    @Test
    void aBadVariableIsNamedAtOnce() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Client.on(site.network.with("EPICS_PVA_CONN_TMO", "soon")))
                .withMessageContaining("EPICS_PVA_CONN_TMO");
    }

    @Test
    void aBareNamePrefersPvAccessAndFallsBackToChannelAccess() {
        IntStream.range(0, 1000).forEach(i -> site.add("x" + i, i));
        // On a busy machine Channel Access may rightly win some.
        var names = IntStream.range(0, 1000).iterator();
        until(() -> site.client.info("x" + names.next()).connection().protocol() == Protocol.PVA);

        String unusedPort = Network.isolated().variables().get("EPICS_PVA_BROADCAST_PORT");
        Client deaf = site.client(site.network.with("EPICS_PVA_BROADCAST_PORT", unusedPort));
        assertThat(deaf.info("x0").connection().protocol()).isEqualTo(Protocol.CA);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aNameServerIsEnough(String scheme) {
        site.add("x", 1);
        Client client = site.client(Network.site(Map.of(
                "EPICS_CA_AUTO_ADDR_LIST",
                "NO",
                "EPICS_PVA_AUTO_ADDR_LIST",
                "NO",
                "EPICS_CA_NAME_SERVERS",
                "localhost:" + site.server.caPort(),
                "EPICS_PVA_NAME_SERVERS",
                "localhost:" + site.server.pvaPort())));
        assertThat(client.get(scheme + "x").asInt()).isEqualTo(1);
    }

    @Test
    void severalServersOnTheHostAreAllFoundAndListed() throws IOException {
        site.add("x", 1);
        var second = new Site();
        second.add("y", 2);
        try (Server server = Server.builder(second.pvs).network(site.network).start()) {
            assertThat(site.client.getAll(List.of("ca://x", "ca://y", "pva://x", "pva://y")))
                    .allMatch(Result::isOk);
            until(() -> site.client.servers(Duration.ofMillis(100)).size() == 2);
            assertThat(site.client.list(new InetSocketAddress(Addresses.LOOPBACK, server.pvaPort())))
                    .containsExactly("y");
        }
    }

    @Test
    void namesThatDoNotExistDoNotKeepOthersFromConnecting() {
        IntStream.range(0, 5000).forEach(i -> site.add("pv" + i, i));
        site.client.batch(IntStream.range(0, 5000).mapToObj(i -> "missing" + i).toList());
        assertThat(site.client.getAll(
                        IntStream.range(0, 5000).mapToObj(i -> "pv" + i).toList()))
                .allMatch(Result::isOk);
    }

    @Test
    void aLocalClientConnectsOnlyToLoopbackAddresses() {
        // The wildcard is no loopback address, yet would lead nowhere but to this test's own server.
        var elsewhere = new InetSocketAddress(Addresses.WILDCARD, site.server.pvaPort());
        try (Client client =
                Client.builder(site.network).timeout(Duration.ofMillis(100)).build()) {
            until(() -> assertFails(Reason.NOT_CONNECTED, () -> client.list(elsewhere))
                    .actual()
                    .contains("is not on loopback"));
            assertThat(client.traffic().bytesSent()).isZero();
        }
    }

    @Test
    void aServerThatTalksNonsenseIsDroppedAndNamed() throws IOException {
        try (var responder = new FakeResponder();
                var listener = new ServerSocket(0, 1, Addresses.LOOPBACK)) {
            listener.setSoTimeout((int) Site.PATIENCE.toMillis());
            Pv pv = responder.client.pv("ca://x");
            responder.answerSearch(listener.getLocalPort());
            try (Socket circuit = listener.accept()) {
                circuit.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
                until(() -> reasonFor(pv).contains("server at 127.0.0.1:" + listener.getLocalPort()));
            }
            assertThat(pv.isConnected()).isFalse();
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux broadcasts on loopback")
    void beaconsOfNewServersHastenTheSearchOverBothProtocols() throws IOException {
        Network network = Network.isolated()
                .with("EPICS_CA_MAX_SEARCH_PERIOD", "1000")
                .with("EPICS_PVA_MAX_SEARCH_PERIOD", "1000");

        var repeater =
                new InetSocketAddress(Addresses.LOOPBACK, network.settings().port(0, "EPICS_CA_REPEATER_PORT"));
        var everyone =
                new InetSocketAddress("127.255.255.255", network.settings().port(0, "EPICS_PVA_BROADCAST_PORT"));
        try (var ca = listen(network.settings().port(0, "EPICS_CA_SERVER_PORT"));
                var pva = listen(everyone.getPort());
                var transport = new Transport("repeater", 1)) {
            Repeater.tryStart(transport, network).syncUninterruptibly();
            site.client(network).pv("missing");
            int[] searches = new int[2];
            // Left alone, the client would take over a minute to search 13 times.
            until(() -> {
                ByteBuf caBeacon = Unpooled.buffer();
                CaHeader.write(caBeacon, CaCommand.BEACON, 0, CaCommand.MINOR_VERSION, 5064, 0, 0);
                ca.send(caBeacon.nioBuffer(), repeater);
                ByteBuf pvaBeacon = Unpooled.buffer();
                new PvaBeacon(Guid.random(), 0, 0, repeater, "tcp").write(MessageWriter.ofServer(() -> pvaBeacon));
                pva.send(pvaBeacon.nioBuffer(), everyone);
                searches[0] += ca.receive(ByteBuffer.allocate(64)) == null ? 0 : 1;
                searches[1] += pva.receive(ByteBuffer.allocate(64)) == null ? 0 : 1;
                return Math.min(searches[0], searches[1]) >= 13;
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    @EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux broadcasts on loopback")
    void aNameOnTwoServersIsReportedButNotOneThatAnswersTwice(String scheme) throws IOException {
        site.add("once", 1);
        site.add("twice", 1);
        var second = new Site();
        second.add("twice", 2);
        var log = new ByteArrayOutputStream();
        PrintStream standardError = System.err;
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try (Server server = Server.builder(second.pvs).network(site.network).start()) {
            site.client.get(scheme + "once");
            site.client.get(scheme + "twice");
            until(() -> log.toString(StandardCharsets.UTF_8).contains("is on more than one"));
            assertThat(log.toString(StandardCharsets.UTF_8))
                    .contains("twice", ":" + (scheme.equals("ca://") ? server.caPort() : server.pvaPort()))
                    .doesNotContain("once");
        } finally {
            System.setErr(standardError);
        }
    }

    private static DatagramChannel listen(int port) throws IOException {
        var socket =
                DatagramChannel.open(StandardProtocolFamily.INET).bind(new InetSocketAddress(Addresses.LOOPBACK, port));
        socket.setOption(StandardSocketOptions.SO_BROADCAST, true).configureBlocking(false);
        return socket;
    }

    private static String reasonFor(Pv pv) {
        return assertFails(Reason.NOT_CONNECTED, () -> pv.get(Options.DEFAULT.withConnectedOnly()))
                .actual();
    }

    /** Stands where a Channel Access server would, and answers as it is told. */
    private final class FakeResponder implements AutoCloseable {
        private final Network network = Network.isolated();
        private final Client client = site.client(network);
        private final DatagramSocket socket;

        FakeResponder() throws IOException {
            socket = new DatagramSocket(network.settings().port(0, "EPICS_CA_SERVER_PORT"), Addresses.LOOPBACK);
            socket.setSoTimeout((int) Site.PATIENCE.toMillis());
        }

        void answerSearch(int port) throws IOException {
            var search = new DatagramPacket(new byte[1024], 1024);
            socket.receive(search);
            int id = new CaHeader()
                    .read(Unpooled.wrappedBuffer(search.getData()), CaHeader.SIZE)
                    .parameter2();
            ByteBuf reply = Unpooled.wrappedBuffer(new byte[CaHeader.SIZE]).clear();
            CaHeader.write(reply, CaCommand.SEARCH, 0, port, 0, CaCommand.SENDERS_ADDRESS, id);
            socket.send(new DatagramPacket(reply.array(), CaHeader.SIZE, search.getSocketAddress()));
        }

        @Override
        public void close() {
            socket.close();
        }
    }
}

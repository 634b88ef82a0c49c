package io.kicker.ca.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.Repeater;
import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import io.kicker.server.Server;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Searches, beacons and the repeater, on loopback. */
class DatagramsTest {
    private final Network network = Network.isolated();

    private final int searchPort = network.settings().port(0, "EPICS_CA_SERVER_PORT");
    private final DatagramSocket client = new DatagramSocket(0, Addresses.LOOPBACK);
    private final List<Server> servers = new ArrayList<>();

    DatagramsTest() throws IOException {
        client.setSoTimeout(30_000);
        client.setBroadcast(true);
    }

    @AfterEach
    void close() {
        servers.forEach(Server::close);
        client.close();
    }

    @Test
    void hitsComeBackTogetherWithTheSequenceNumberAndNonsenseIsIgnored() throws IOException {
        Server server = start(network);
        send(Addresses.LOOPBACK, searchPort, out -> CaHeader.write(out, CaCommand.SEARCH, 4000, 0, 0, 0, 0));
        send(Addresses.LOOPBACK, searchPort, out -> {
            CaMessages.writeVersion(out, 42);
            CaMessages.writeSearch(out, "volts", 1);
            CaMessages.writeSearch(out, "nothing", 2);
            CaMessages.writeSearch(out, "mode", 3);
        });
        List<CaHeader> reply = receive();
        assertThat(reply)
                .extracting(CaHeader::command)
                .containsExactly(CaCommand.VERSION, CaCommand.SEARCH, CaCommand.SEARCH);
        assertThat(reply.get(0).parameter1()).isEqualTo(42);
        assertThat(reply.subList(1, 3)).extracting(CaHeader::parameter2).containsExactly(1, 3);
        assertThat(reply.get(1).dataType()).isEqualTo(server.caPort());
    }

    @Test
    void manyHitsAreSplitToFitAFrame() throws IOException {
        start(network);
        send(
                Addresses.LOOPBACK,
                searchPort,
                out -> IntStream.range(0, 100).forEach(id -> CaMessages.writeSearch(out, "volts", id)));
        assertThat(receive()).hasSize(1 + 58);
        assertThat(receive()).hasSize(1 + 42);
    }

    @Test
    void anIgnoredHostGetsNoAnswer() throws IOException {
        var responder = new EmbeddedChannel(new CaSearchResponder(new PlainPvs(), 1000, Set.of(Addresses.LOOPBACK), 1));
        for (String host : List.of("127.0.0.1", "127.0.0.2")) {
            ByteBuf search = Unpooled.buffer();
            CaMessages.writeSearch(search, "volts", 1);
            var sender = new InetSocketAddress(InetAddress.getByName(host), 9);
            responder.writeInbound(new io.netty.channel.socket.DatagramPacket(search, sender, sender));
            assertThat(responder.releaseOutbound()).isEqualTo(host.endsWith("2"));
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aSecondServerSharesTheSearchPortAndGivesItsOwnTcpPort() throws IOException {
        int first = start(network).caPort();
        int second = start(network).caPort();
        send(InetAddress.getByName("127.255.255.255"), searchPort, out -> CaMessages.writeSearch(out, "volts", 1));
        assertThat(List.of(receive().get(1).dataType(), receive().get(1).dataType()))
                .containsExactlyInAnyOrder(first, second)
                .doesNotHaveDuplicates();
    }

    @Test
    void beaconsCountUpFromZero() throws IOException {
        Server server = start(network.with("EPICS_CAS_BEACON_PORT", String.valueOf(client.getLocalPort())));
        for (int count = 0; count < 3; count++) {
            CaHeader beacon = receive().get(0);
            assertThat(List.of(beacon.command(), beacon.dataType(), beacon.count(), beacon.parameter1()))
                    .containsExactly(CaCommand.BEACON, CaCommand.MINOR_VERSION, server.caPort(), count);
        }
    }

    @Test
    void theRepeaterPassesBeaconsOnWithTheServersAddress() throws IOException {
        try (var transport = new Transport("repeater", 1)) {
            assertThat(Repeater.tryStart(transport, network)
                            .awaitUninterruptibly()
                            .isSuccess())
                    .isTrue();
            assertThat(Repeater.tryStart(transport, network)
                            .awaitUninterruptibly()
                            .isSuccess())
                    .isFalse();
            send(
                    Addresses.LOOPBACK,
                    Repeater.port(network),
                    out -> CaHeader.write(out, CaCommand.REPEATER_REGISTER, 0, 0, 0, 0, 0));
            assertThat(receive()).extracting(CaHeader::command).containsExactly(CaCommand.REPEATER_CONFIRM);

            Server server = start(network);
            CaHeader beacon = receive().get(0);
            assertThat(List.of(beacon.command(), beacon.count(), beacon.parameter2()))
                    .containsExactly(CaCommand.BEACON, server.caPort(), 0x7f00_0001);
        }
    }

    @Test
    void aBadSettingIsNamed() {
        assertThatThrownBy(() -> start(network.with("EPICS_CAS_BEACON_PERIOD", "often")))
                .hasMessageContaining("EPICS_CAS_BEACON_PERIOD");
    }

    private Server start(Network where) throws IOException {
        Server server = Server.builder(new PlainPvs()).network(where).start();
        servers.add(server);
        return server;
    }

    private void send(InetAddress address, int port, Consumer<ByteBuf> writer) throws IOException {
        ByteBuf datagram = Unpooled.buffer();
        writer.accept(datagram);
        client.send(new DatagramPacket(ByteBufUtil.getBytes(datagram), datagram.readableBytes(), address, port));
    }

    private List<CaHeader> receive() throws IOException {
        var packet = new DatagramPacket(new byte[1472], 1472);
        client.receive(packet);
        ByteBuf datagram = Unpooled.wrappedBuffer(packet.getData(), 0, packet.getLength());
        var headers = new ArrayList<CaHeader>();
        for (var header = new CaHeader(); header.next(datagram); header = new CaHeader()) {
            headers.add(header);
        }
        return headers;
    }
}

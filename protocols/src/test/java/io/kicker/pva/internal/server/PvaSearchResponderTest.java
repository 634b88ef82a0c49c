package io.kicker.pva.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaBeacon;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaSearch;
import io.kicker.pva.shared.PvaSearchResponse;
import io.kicker.server.FakePv;
import io.kicker.server.Pvs;
import io.kicker.server.Server;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.epoll.Epoll;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class PvaSearchResponderTest {
    private final Network network = Network.isolated();
    private final List<Server> servers = new ArrayList<>();
    private final DatagramSocket socket = new DatagramSocket(new InetSocketAddress(Addresses.LOOPBACK, 0));
    private InetAddress target = Addresses.LOOPBACK;

    PvaSearchResponderTest() throws IOException {
        socket.setSoTimeout(30_000);
    }

    @AfterEach
    void close() {
        servers.forEach(Server::close);
        socket.close();
    }

    private Server serve(String name, Network settings) throws IOException {
        var pvs = new Pvs();
        pvs.add(name, FakePv.of(0));
        Server server = Server.builder(pvs).network(settings).start();
        servers.add(server);
        return server;
    }

    private void search(DatagramSocket from, int flags, int replyPort, String... names) throws IOException {
        var wanted = IntStream.range(0, names.length).mapToObj(i -> new PvaSearch.Name(i, names[i]));
        var replyTo = new InetSocketAddress(Addresses.WILDCARD, replyPort);
        ByteBuf bytes = Unpooled.buffer();
        new PvaSearch(1, PvaSearch.UNICAST | flags, replyTo, List.of("tcp"), wanted.toList())
                .write(MessageWriter.ofClient(() -> bytes).order(ByteOrder.BIG_ENDIAN));
        send(from, ByteBufUtil.getBytes(bytes));
    }

    private void send(DatagramSocket from, byte[] bytes) throws IOException {
        int port = network.settings().port(0, "EPICS_PVA_BROADCAST_PORT");
        from.send(new DatagramPacket(bytes, bytes.length, target, port));
    }

    private MessageReader receive() throws IOException {
        var packet = new DatagramPacket(new byte[1500], 1500);
        socket.receive(packet);
        return new MessageReader().open(Unpooled.wrappedBuffer(packet.getData(), 0, packet.getLength()), 0);
    }

    @Test
    void oneUnicastSearchReachesEveryServerOnTheHost() throws IOException {
        List<Server> three = List.of(serve("a", network), serve("b", network), serve("c", network));

        search(socket, 0, socket.getLocalPort(), "a", "b", "c", "missing");

        var answered = new ArrayList<Integer>();
        for (int i = 0; i < three.size(); i++) {
            PvaSearchResponse response = PvaSearchResponse.read(receive());
            answered.addAll(response.ids());
            assertThat(response.server().getPort())
                    .isEqualTo(three.get(response.ids().get(0)).pvaPort());
        }
        assertThat(answered).containsExactlyInAnyOrder(0, 1, 2);
    }

    @Test
    void nonsenseAndMissesGetNoAnswerButDiscoveryDoesAtTheSourcePort() throws IOException {
        serve("a", network);

        send(socket, HexFormat.of().parseHex("ca020003ffffff7f00"));
        search(socket, 0, socket.getLocalPort(), "missing");
        search(socket, PvaSearch.MUST_REPLY | PvaSearch.REPLY_TO_SOURCE_PORT, 0);
        search(socket, 0, socket.getLocalPort(), "a");

        assertThat(PvaSearchResponse.read(receive()).found()).isFalse();
        assertThat(PvaSearchResponse.read(receive()).found()).isTrue();
    }

    @Test
    void anIgnoredClientIsNotAnswered() throws IOException {
        try (var ignored = new DatagramSocket(new InetSocketAddress(Addresses.LOOPBACK, 0))) {
            serve("a", network.with("EPICS_PVAS_IGNORE_ADDR_LIST", "127.0.0.1:" + ignored.getLocalPort()));

            search(ignored, 0, ignored.getLocalPort(), "a");
            search(socket, 0, socket.getLocalPort(), "a");

            assertThat(PvaSearchResponse.read(receive()).found()).isTrue();
            ignored.setSoTimeout(1);
            assertThatThrownBy(() -> ignored.receive(new DatagramPacket(new byte[1], 1)))
                    .isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aForwardedSearchIsAnsweredOnlyIfItArrivedAtAnInterfaceThatIsServed() throws IOException {
        serve("a", network);
        var replyTo = (InetSocketAddress) socket.getLocalSocketAddress();

        for (int last : new int[] {9, 1}) {
            InetAddress origin = InetAddress.getByAddress(new byte[] {127, 0, 0, (byte) last});
            ByteBuf bytes = Unpooled.buffer();
            MessageWriter out = MessageWriter.ofClient(() -> bytes);
            out.begin(PvaCommand.ORIGIN_TAG).writeAddress(origin).end();
            new PvaSearch(last, 0, replyTo, List.of("tcp"), List.of(new PvaSearch.Name(0, "a"))).write(out);
            send(socket, ByteBufUtil.getBytes(bytes));
        }

        assertThat(PvaSearchResponse.read(receive()).sequence()).isEqualTo(1);
    }

    @Test
    void aNewServerSendsABeacon() throws IOException {
        Server server = serve("a", network.with("EPICS_PVAS_BEACON_ADDR_LIST", "127.0.0.1:" + socket.getLocalPort()));

        assertThat(PvaBeacon.read(receive()).server().getPort()).isEqualTo(server.pvaPort());
    }

    @Test
    void aNewChannelIsAnnouncedAndCounted() throws IOException {
        var pvs = new Pvs();
        Network heard = network.with("EPICS_PVAS_BEACON_ADDR_LIST", "127.0.0.1:" + socket.getLocalPort());
        servers.add(Server.builder(pvs).network(heard).start());
        assertThat(PvaBeacon.read(receive()).changeCount()).isZero();

        pvs.add("a", FakePv.of(0));

        assertThat(PvaBeacon.read(receive()).changeCount()).isEqualTo(1);
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "only epoll tells where a datagram was sent to")
    void aSearchIsAnsweredAndForwardedWithTheAddressThatItCameTo() throws IOException {
        assumeTrue(Epoll.isAvailable());
        Network everywhere = Network.site(network.environment()).with("EPICS_PVAS_INTF_ADDR_LIST", "");
        serve("a", everywhere);
        serve("b", everywhere);

        target = InetAddress.getByName("127.0.0.2");
        search(socket, 0, socket.getLocalPort(), "a", "b");
        assertThat(PvaSearchResponse.read(receive()).server().getAddress()).isEqualTo(target);
        assertThat(PvaSearchResponse.read(receive()).server().getAddress()).isEqualTo(target);

        target = Addresses.LOOPBACK;
        search(socket, 0, socket.getLocalPort(), "a");
        assertThat(PvaSearchResponse.read(receive()).server().getAddress()).isEqualTo(Addresses.WILDCARD);
    }
}

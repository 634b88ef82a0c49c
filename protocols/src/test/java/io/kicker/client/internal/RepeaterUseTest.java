package io.kicker.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ca.internal.client.CaClient;
import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoop;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A Channel Access client that misses a name, with no sockets and a clock that the test moves. */
class RepeaterUseTest {
    private static final InetSocketAddress REPEATER = new InetSocketAddress(Addresses.LOOPBACK, 5065);
    private static final InetSocketAddress SERVER = new InetSocketAddress(Addresses.LOOPBACK, 5064);

    private final EmbeddedChannel socket = new EmbeddedChannel();
    private final List<Integer> portsBound = new ArrayList<>();

    @BeforeEach
    void missAName() {
        socket.freezeTime();
        var transport = new Transport(socket.eventLoop()) {
            @Override
            public ChannelFuture openDatagrams(
                    EventLoop loop, InetSocketAddress address, boolean shared, ChannelHandler handler) {
                portsBound.add(address.getPort());
                socket.pipeline().addLast(handler);
                return socket.newSucceededFuture();
            }
        };
        new ClientContext(Network.local(Map.of()), "", (context, protocol) -> new CaClient(context), () -> transport)
                .acquire(ChannelName.parse("ca://missing"))
                .open();
    }

    private int searchesIn(int seconds, boolean withRepeater) {
        int searches = 0;
        for (int tenths = 0; tenths < 10 * seconds; tenths++) {
            socket.advanceTimeBy(100, TimeUnit.MILLISECONDS);
            socket.runPendingTasks();
            for (DatagramPacket sent = socket.readOutbound(); sent != null; sent = socket.readOutbound()) {
                searches += sent.recipient().equals(SERVER) ? 1 : 0;
                if (withRepeater && sent.recipient().equals(REPEATER)) {
                    receive(CaCommand.REPEATER_CONFIRM, 0);
                }
                sent.release();
            }
        }
        return searches;
    }

    private void receive(int command, int number) {
        ByteBuf message = Unpooled.buffer();
        CaHeader.write(message, command, 0, 0, 5064, number, 0x7f000001);
        socket.writeInbound(new DatagramPacket(message, SERVER, REPEATER));
    }

    @Test
    void withoutARepeaterItKeepsSearchingAndLeavesThePortFree() {
        searchesIn(600, false);
        assertThat(searchesIn(41, false)).isEqualTo(10);
        assertThat(portsBound).containsExactly(0);
    }

    @Test
    void itBacksOffForAsLongAsTheRepeaterLives() {
        searchesIn(600, true);
        assertThat(searchesIn(530, true)).isEqualTo(2);
        searchesIn(40, false);
        assertThat(searchesIn(41, false)).isEqualTo(10);
    }

    @Test
    void aGapInAServersBeaconsIsNewsButTheNextInTurnIsNot() {
        receiveAfterQuiet(1000);
        assertThat(receiveAfterQuiet(1001)).isZero();
        assertThat(receiveAfterQuiet(1010)).isEqualTo(1);
    }

    private int receiveAfterQuiet(int beacon) {
        searchesIn(300, true);
        receive(CaCommand.BEACON, beacon);
        return searchesIn(1, true);
    }
}

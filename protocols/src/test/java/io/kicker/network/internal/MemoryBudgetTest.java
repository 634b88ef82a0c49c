package io.kicker.network.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final int MEGABYTE = 1 << 20;

    private final ServerResources resources = Echo.resources(Map.of("EPICS_KICKER_MAX_BUFFERED_BYTES", "1M"));
    private final List<EmbeddedChannel> sockets = new ArrayList<>();

    @AfterEach
    void everyByteIsGivenBack() {
        sockets.forEach(EmbeddedChannel::finishAndReleaseAll);
        assertThat(resources.budget().usedBytes()).isZero();
    }

    private EmbeddedChannel connect() {
        var socket = new EmbeddedChannel(new Echo(resources));
        socket.freezeTime();
        sockets.add(socket);
        return socket;
    }

    /** A client that has sent half of a message of 4 MiB. */
    private EmbeddedChannel halfWay() {
        return partWay(2 * MEGABYTE);
    }

    private EmbeddedChannel partWay(int bytes) {
        EmbeddedChannel socket = connect();
        socket.writeInbound(Unpooled.buffer(4 + bytes).writeInt(4 * MEGABYTE).writeZero(bytes));
        return socket;
    }

    private static void send(EmbeddedChannel socket, int bytes) {
        if (socket.isOpen()) {
            socket.writeInbound(Unpooled.wrappedBuffer(new byte[bytes]));
        }
    }

    private static boolean isRead(EmbeddedChannel socket) {
        socket.runPendingTasks();
        return socket.isOpen() && socket.config().isAutoRead();
    }

    private void pass(int seconds, Runnable meanwhile) {
        for (int step = 0; step < 2 * seconds; step++) {
            meanwhile.run();
            for (EmbeddedChannel socket : sockets) {
                socket.advanceTimeBy(500, TimeUnit.MILLISECONDS);
                socket.runPendingTasks();
            }
        }
    }

    @Test
    void aHeaderReservesNothing() {
        connect().writeInbound(Unpooled.buffer(4).writeInt(10 * MEGABYTE));
        assertThat(resources.budget().usedBytes()).isZero();
    }

    @Test
    void largeTransfersTakeTurnsAndSmallOnesGoOn() {
        EmbeddedChannel first = halfWay();
        EmbeddedChannel second = halfWay();
        EmbeddedChannel small = connect();
        small.writeInbound(Echo.messages("quick"));
        assertThat(isRead(first)).isTrue();
        assertThat(isRead(second)).isFalse();
        assertThat(Echo.replies(small)).containsExactly("quick");

        send(first, 2 * MEGABYTE);
        assertThat(isRead(second)).isTrue();
        send(second, 2 * MEGABYTE);
        assertThat(second.pipeline().get(Echo.class).lengthsSeen).containsExactly(4 * MEGABYTE);
        assertThat(resources.budget().usedBytes()).isZero();
    }

    @Test
    void aTrickleDoesNotKeepTheTurnAndWaitingIsNoStall() {
        EmbeddedChannel trickler = halfWay();
        EmbeddedChannel waiting = halfWay();
        pass(4, () -> send(trickler, 1));
        assertThat(trickler.isOpen()).isFalse();
        assertThat(isRead(waiting)).isTrue();
    }

    @Test
    void aSlowTransferThatMakesHeadwayIsLeftAlone() {
        EmbeddedChannel slow = halfWay();
        EmbeddedChannel waiting = halfWay();
        pass(10, () -> send(slow, 100_000));
        assertThat(isRead(slow)).isTrue();
        assertThat(waiting.isOpen()).isTrue();
    }

    @Test
    void aStalledClientIsLeftAloneWhileThereIsMemory() {
        EmbeddedChannel stalled = connect();
        stalled.writeInbound(Unpooled.buffer(600_000).writeInt(MEGABYTE).writeZero(500_000));
        pass(60, () -> {});
        assertThat(isRead(stalled)).isTrue();
    }

    @Test
    void thoseWhoWaitGoOnAsSoonAsThereIsRoomWhoeverHasTheTurn() {
        EmbeddedChannel leaver = partWay(900_000);
        EmbeddedChannel holder = partWay(200_000);
        EmbeddedChannel waiting = partWay(200_000);
        assertThat(isRead(holder)).isTrue();
        assertThat(isRead(waiting)).isFalse();
        leaver.finishAndReleaseAll();
        assertThat(isRead(waiting)).isTrue();
    }

    @Test
    void aCrowdThatStallsDoesNotKeepALaterClientWaiting() {
        List<EmbeddedChannel> crowd = Stream.generate(this::halfWay).limit(8).toList();
        EmbeddedChannel later = halfWay();
        pass(
                9,
                () -> send(
                        later,
                        isRead(later)
                                        && later.pipeline()
                                                .get(Echo.class)
                                                .lengthsSeen
                                                .isEmpty()
                                ? 2 * MEGABYTE
                                : 0));
        assertThat(later.pipeline().get(Echo.class).lengthsSeen).containsExactly(4 * MEGABYTE);
        assertThat(crowd).anyMatch(EmbeddedChannel::isOpen);
    }
}

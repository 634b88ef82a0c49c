package io.kicker.network.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest {
    private static final int MEGABYTE = 1 << 20;

    private final Echo echo = new Echo();
    private final EmbeddedChannel socket = new EmbeddedChannel(echo);

    @Test
    void aBatchOfRequestsIsAnsweredInOneWrite() {
        socket.writeInbound(Echo.messages("a", "bb", "ccc"));
        assertThat(socket.outboundMessages()).hasSize(1);
        assertThat(Echo.replies(socket)).containsExactly("a", "bb", "ccc");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5, 7, 11})
    void messagesMayArriveInPiecesOfAnySize(int size) {
        ByteBuf all = Echo.messages("first", "", "the third");
        while (all.isReadable()) {
            socket.writeInbound(Unpooled.copiedBuffer(all.readSlice(Math.min(size, all.readableBytes()))));
        }
        assertThat(Echo.replies(socket)).containsExactly("first", "", "the third");
    }

    @Test
    void aLengthOverTheLimitClosesAfterTheRepliesBeforeIt() {
        ByteBuf bytes = Echo.messages("fine").writeInt(-1);
        socket.writeInbound(bytes);
        assertThat(Echo.replies(socket)).containsExactly("fine");
        assertThat(socket.isOpen()).isFalse();
        assertThat(bytes.refCnt()).isZero();
    }

    @Test
    void aClientThatDoesNotReadIsNotReadFromUntilItDoes() {
        Echo.setClientReads(socket, false);
        socket.writeInbound(Echo.messages("waits"));
        assertThat(echo.lengthsSeen).isEmpty();
        assertThat(socket.config().isAutoRead()).isFalse();

        Echo.setClientReads(socket, true);
        assertThat(Echo.replies(socket)).containsExactly("waits");
        assertThat(socket.config().isAutoRead()).isTrue();
    }

    @Test
    void largeTransfersTakeTurnsWhenTheBudgetIsSpentAndSmallOnesGoOn() {
        var budget = new MemoryBudget(MEGABYTE);
        var first = new EmbeddedChannel(new Echo(budget));
        var second = new EmbeddedChannel(new Echo(budget));
        var small = new EmbeddedChannel(new Echo(budget));
        for (EmbeddedChannel sender : new EmbeddedChannel[] {first, second}) {
            sender.writeInbound(Unpooled.buffer().writeInt(4 * MEGABYTE).writeZero(2 * MEGABYTE));
            sender.writeInbound(Unpooled.buffer().writeZero(MEGABYTE));
        }
        small.writeInbound(Echo.messages("quick"));
        assertThat(first.config().isAutoRead()).isTrue();
        assertThat(second.config().isAutoRead()).isFalse();
        assertThat(Echo.replies(small)).containsExactly("quick");

        first.writeInbound(Unpooled.buffer().writeZero(MEGABYTE));
        second.advanceTimeBy(1, TimeUnit.SECONDS);
        second.runPendingTasks();
        assertThat(second.config().isAutoRead()).isTrue();
        second.finishAndReleaseAll();
        assertThat(budget.isSpent()).isFalse();
    }
}

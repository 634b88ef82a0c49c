package io.kicker.network.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TcpConnectionTest {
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
    void aLongMessageIsJoinedFromItsPartsAndThenLetGo() {
        var random = new Random(5);
        var payload = new byte[3 << 20];
        random.nextBytes(payload);
        ByteBuf all =
                Unpooled.buffer().writeInt(payload.length).writeBytes(payload).writeInt(1);
        var inbox = new Inbox(Echo.FRAMING, Integer.MAX_VALUE);
        while (!inbox.next()) {
            inbox.trim();
            int size = Math.min(all.readableBytes(), 1 + random.nextInt(50_000));
            inbox.add(socket.alloc().ioBuffer(64 << 10).writeBytes(all, size));
        }
        assertThat(Arrays.equals(ByteBufUtil.getBytes(inbox.message().skipBytes(4)), payload))
                .isTrue();
        inbox.trim();
        assertThat(inbox.size()).isEqualTo(4);
        assertThat(inbox.capacity()).isLessThan(1000);
        inbox.clear();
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
}

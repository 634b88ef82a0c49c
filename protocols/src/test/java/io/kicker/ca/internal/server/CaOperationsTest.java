package io.kicker.ca.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.kicker.ca.internal.server.Peer.Reply;
import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CaOperationsTest {
    private final PlainPvs source = new PlainPvs();
    private final Peer peer = new Peer(source);
    private final int volts = peer.connect("volts");
    private final int trace = peer.connect("trace");

    @AfterEach
    void close() {
        peer.close();
    }

    @Test
    void aCountOfZeroIsThePresentLengthAndALongerOneIsFilledWithZeros() {
        assertThat(peer.read(trace, Peer.DOUBLE, 0).values()).containsExactly(1.0, 2.0, 3.0);
        assertThat(peer.read(trace, Peer.DOUBLE, 2).values()).containsExactly(1.0, 2.0);
        assertThat(peer.read(trace, Peer.DOUBLE, 4).values()).containsExactly(1.0, 2.0, 3.0, 0.0);
        peer.put(CaCommand.WRITE, trace, 0, Array.ofDoubles());
        assertThat(peer.read(trace, Peer.TIME_DOUBLE, 0).values()).isEmpty();
    }

    @Test
    void noMoreThanTheCapacityIsSent() {
        assertThat(peer.read(volts, Peer.DOUBLE, Integer.MAX_VALUE).values()).containsExactly(12.5);
        assertThat(peer.read(trace, Peer.DOUBLE, Integer.MAX_VALUE).header().count())
                .isEqualTo(PlainPvs.CAPACITY);
    }

    @Test
    void aLargeArrayIsSentWholeWithItsFill() {
        Array ramp = Array.ofDoubles(IntStream.range(0, 70_000).asDoubleStream().toArray());
        assertThat(peer.put(CaCommand.WRITE_NOTIFY, trace, 1, ramp).reply().status())
                .isEqualTo(Eca.NORMAL);
        assertThat(peer.read(trace, Peer.TIME_DOUBLE, 0).values()).isEqualTo(ramp.toList());
        assertThat(peer.read(trace, Peer.TIME_DOUBLE, 70_002).values().subList(69_999, 70_002))
                .containsExactly(69_999.0, 0.0, 0.0);
    }

    @Test
    void aStringMayEndAfterItsNul() {
        peer.send(out -> CaMessages.writeNamed(out, CaCommand.WRITE, Peer.STRING.code(), 1, volts, 0, "4"));
        assertThat(peer.read(volts, Peer.STRING, 1).values()).containsExactly("4.00");
    }

    @Test
    void theDeprecatedReadCarriesTheClientsId() {
        Reply reply = peer.send(CaCommand.READ, Peer.DOUBLE.code(), 1, volts, 9).reply();
        assertThat(reply.header().parameter1()).isEqualTo(Peer.CLIENT_ID);
        assertThat(reply.values()).containsExactly(12.5);
    }

    @Test
    void aValueThatDoesNotConvertFailsThatRequestAlone() {
        Reply read = peer.read(peer.connect("note"), Peer.TIME_DOUBLE, 1);
        assertThat(read.status()).isEqualTo(Eca.GETFAIL);
        assertThat(read.values()).containsExactly(0.0);
        assertThat(peer.put(CaCommand.WRITE_NOTIFY, volts, 1, "high").reply().status())
                .isEqualTo(Eca.PUTFAIL);
        Reply error = peer.put(CaCommand.WRITE, volts, 1, "high").reply();
        assertThat(error.status()).isEqualTo(Eca.PUTFAIL);
        assertThat(error.error()).isEqualTo("volts: \"high\" is not a number");
    }

    @Test
    void rightsAreCheckedOnEveryRequest() {
        source.volts.grant(Rights.NONE);
        assertThat(peer.reply().command()).isEqualTo(CaCommand.ACCESS_RIGHTS);
        Reply read = peer.read(volts, Peer.DOUBLE, 1);
        assertThat(read.status()).isEqualTo(Eca.NORDACCESS);
        assertThat(read.values()).containsExactly(0.0);
        assertThat(peer.put(CaCommand.WRITE_NOTIFY, volts, 1, 1.0).reply().status())
                .isEqualTo(Eca.NOWTACCESS);
        assertThat(peer.put(CaCommand.WRITE, volts, 1, 1.0).reply().status()).isEqualTo(Eca.NOWTACCESS);
        assertThat(acknowledge(DbrType.PUT_ACKS, 3).reply().status()).isEqualTo(Eca.NOWTACCESS);
        assertThat(source.volts.current.getDouble()).isEqualTo(12.5);
    }

    @Test
    void alarmsAreAcknowledged() {
        assertThat(acknowledgement()).containsExactly(1, Severity.MAJOR.code());
        acknowledge(DbrType.PUT_ACKS, Severity.MAJOR.code());
        acknowledge(DbrType.PUT_ACKT, 0);
        assertThat(acknowledgement()).containsExactly(0, 0);
        assertThat(peer.read(volts, DbrType.PUT_ACKT, 1).status()).isEqualTo(Eca.GETFAIL);
        assertThat(peer.read(volts, DbrType.CLASS_NAME, 1).values()).containsExactly("ao");
    }

    @Test
    void aReadOvertakesAWriteInProgressButNotOneThatWaits() {
        source.volts.slow = true;
        peer.put(CaCommand.WRITE_NOTIFY, volts, 11, 1.0);
        assertThat(peer.read(volts, Peer.DOUBLE, 1).values()).containsExactly(1.0);

        peer.put(CaCommand.WRITE_NOTIFY, volts, 12, 2.0).send(CaCommand.READ_NOTIFY, Peer.DOUBLE.code(), 1, volts, 13);
        assertThat(peer.read(trace, Peer.DOUBLE, 1).values()).containsExactly(1.0);

        source.volts.unfinished.remove().complete(null);
        List<Reply> replies = peer.replies();
        assertThat(replies).extracting(Reply::id).containsExactly(11, 13);
        assertThat(replies.get(1).values()).containsExactly(2.0);

        source.volts.unfinished.remove().completeExceptionally(new ChannelException("the supply tripped"));
        assertThat(peer.replies()).extracting(Reply::id, Reply::status).containsExactly(tuple(12, Eca.PUTFAIL));
    }

    @Test
    void tooManyWaitingWritesStopTheCircuitUntilTheyHaveRun() {
        source.trace.slow = true;
        Array large = Array.ofDoubles(new double[PlainPvs.CAPACITY]);
        for (int id = 0; id < 25; id++) {
            peer.put(CaCommand.WRITE_NOTIFY, trace, id, large);
        }
        assertThat(peer.socket.config().isAutoRead()).isFalse();
        source.trace.slow = false;
        source.trace.unfinished.remove().complete(null);
        assertThat(peer.replies())
                .extracting(Reply::id)
                .isEqualTo(IntStream.range(0, 25).boxed().toList());
        assertThat(peer.socket.config().isAutoRead()).isTrue();
    }

    @Test
    void aClearedChannelDropsItsUnfinishedWrites() {
        source.volts.slow = true;
        peer.put(CaCommand.WRITE_NOTIFY, volts, 1, 1.0).put(CaCommand.WRITE_NOTIFY, volts, 2, 2.0);
        peer.send(CaCommand.CLEAR_CHANNEL, 0, 0, volts, 0).reply();
        source.volts.unfinished.remove().complete(null);
        assertThat(peer.replies()).isEmpty();
        assertThat(source.volts.current.getDouble()).isEqualTo(1.0);
    }

    @Test
    void aValueThatLivesElsewhereIsSentOnceItHasBeenFetched() {
        var fetched = new CompletableFuture<Void>();
        source.add("remote", new Channel() {
            @Override
            public Description describe() {
                return Description.scalar(ScalarType.DOUBLE, "remote");
            }

            @Override
            public CompletionStage<Void> refresh(Request request) {
                return fetched;
            }

            @Override
            public void read(Sample into) {
                into.setDouble(7);
            }
        });
        peer.send(CaCommand.READ_NOTIFY, Peer.DOUBLE.code(), 1, peer.connect("remote"), 5);
        assertThat(peer.read(volts, Peer.DOUBLE, 1).id()).isOne();
        fetched.complete(null);
        assertThat(peer.replies()).extracting(Reply::id, Reply::values).containsExactly(tuple(5, List.of(7.0)));
    }

    @Test
    void partOfALongStringEndsInANulAndALinkIsNotANumber() {
        source.add("desc$", new Text(Description.array(ScalarType.BYTE, 41, "ai"), new byte[] {1, 2, 3, 0}));
        source.add("inp", new Text(Description.scalar(ScalarType.STRING, "ai"), "5"));
        assertThat(peer.read(peer.connect("desc$"), Peer.DOUBLE, 3).values()).containsExactly(1.0, 2.0, 0.0);
        assertThat(peer.read(peer.connect("inp"), Peer.DOUBLE, 1).values()).containsExactly(Double.NaN);
    }

    private record Text(Description describe, Object value) implements Channel {
        @Override
        public void read(Sample into) {
            into.setValue(value);
        }

        @Override
        public boolean isCharacters() {
            return describe.capacity() > 1;
        }

        @Override
        public boolean isLink() {
            return !isCharacters();
        }
    }

    private Peer acknowledge(DbrType type, int word) {
        return peer.send(out -> {
            CaHeader.write(out, CaCommand.WRITE, 8, type.code(), 1, volts, 0);
            out.writeShort(word).writeZero(6);
        });
    }

    private List<Integer> acknowledgement() {
        Reply reply = peer.read(volts, DbrType.STSACK_STRING, 1);
        assertThat(reply.values()).containsExactly("12.50");
        int index = reply.header().payloadIndex();
        return List.of(reply.bytes().getUnsignedShort(index + 4), reply.bytes().getUnsignedShort(index + 6));
    }
}

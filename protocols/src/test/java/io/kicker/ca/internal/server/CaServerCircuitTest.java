package io.kicker.ca.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.kicker.ca.internal.server.Peer.Reply;
import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Caller;
import io.kicker.channel.Description;
import io.kicker.network.ChannelUse;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.ScalarType;
import io.kicker.server.FakePv;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaServerCircuitTest {
    private final PlainPvs source = new PlainPvs();
    private final Peer peer = new Peer(source);

    @AfterEach
    void close() {
        peer.close();
    }

    @ParameterizedTest
    @CsvSource({"BOOLEAN, CHAR", "BYTE, CHAR", "SHORT, SHORT", "USHORT, LONG", "UINT, DOUBLE", "LONG, DOUBLE"})
    void aChannelIsAnnouncedInATypeThatHoldsItsValues(ScalarType type, DbfType served) {
        source.add("pv", new FakePv(Description.array(type, 70_000, "waveform"), 0));
        CaHeader created = peer.send(out -> CaMessages.writeCreateChannel(out, "pv", 5))
                .replies()
                .get(1)
                .header();
        assertThat(List.of(created.dataType(), created.count(), created.parameter1()))
                .containsExactly(served.code(), 70_000, 5);
    }

    @Test
    void anUnknownNameIsRefused() {
        Reply reply = peer.send(out -> CaMessages.writeCreateChannel(out, "nothing", 5))
                .reply();
        assertThat(reply.command()).isEqualTo(CaCommand.CREATE_CH_FAIL);
        assertThat(reply.header().parameter1()).isEqualTo(5);
    }

    @Test
    void theUserCannotChangeUnderAnOpenChannel() {
        peer.send(out -> CaMessages.writeNamed(out, CaCommand.CLIENT_NAME, 0, 0, 0, 0, "operator"))
                .connect("volts");
        peer.send(out -> CaMessages.writeNamed(out, CaCommand.CLIENT_NAME, 0, 0, 0, 0, "root"));
        assertThat(peer.reply().command()).isEqualTo(CaCommand.ERROR);
        peer.connect("mode");
        assertThat(source.callers).extracting(Caller::user).containsExactly("operator", "operator");
    }

    @Test
    void aMissOverTcpIsAnsweredOnlyIfThatWasAskedFor() {
        peer.send(out -> {
            CaMessages.writeSearch(out, "volts", 1);
            CaMessages.writeSearch(out, "nothing", 2);
            CaMessages.writeNamed(out, CaCommand.SEARCH, CaCommand.DO_REPLY, CaCommand.MINOR_VERSION, 3, 3, "nothing");
            CaHeader.write(out, CaCommand.ECHO, 0, 0, 0, 0, 4);
        });
        assertThat(peer.replies())
                .extracting(Reply::command, Reply::id)
                .containsExactly(tuple(CaCommand.SEARCH, 1), tuple(CaCommand.NOT_FOUND, 3), tuple(CaCommand.ECHO, 4));
    }

    @Test
    void aRequestMayArriveOneByteAtATime() {
        ByteBuf request = Unpooled.buffer();
        CaMessages.writeCreateChannel(request, "volts", 5);
        while (request.isReadable()) {
            peer.send(out -> out.writeByte(request.readByte()));
        }
        assertThat(peer.replies()).extracting(Reply::command).endsWith(CaCommand.CREATE_CHAN);
    }

    @Test
    void idsKeepTheirChannelsWhileOthersComeAndGo() {
        int volts = peer.connect("volts");
        for (int round = 0; round < 3; round++) {
            int[] ids = IntStream.range(0, 40 << round)
                    .map(i -> peer.connect("mode"))
                    .toArray();
            assertThat(ids).doesNotHaveDuplicates().doesNotContain(volts);
            for (int id : ids) {
                assertThat(peer.read(id, Peer.DOUBLE, 1).values()).containsExactly(1.0);
                assertThat(peer.send(CaCommand.CLEAR_CHANNEL, 0, 0, id, 0)
                                .reply()
                                .command())
                        .isEqualTo(CaCommand.CLEAR_CHANNEL);
            }
        }
        assertThat(peer.read(volts, Peer.DOUBLE, 1).values()).containsExactly(12.5);
        assertThat(source.mode.closes).isEqualTo(280);
    }

    @Test
    void aRemovedChannelIsDisconnectedAndLateRequestsForItAreDropped() {
        int volts = peer.connect("volts");
        peer.subscribe(volts, Peer.DOUBLE, 1, Events.VALUE).reply();
        source.volts.listeners.get(0).removed();
        Reply notice = peer.reply();
        assertThat(notice.command()).isEqualTo(CaCommand.SERVER_DISCONN);
        assertThat(notice.header().parameter1()).isEqualTo(Peer.CLIENT_ID);
        assertThat(source.volts.subscribers.size()).isZero();
        assertThat(source.volts.closes).isOne();

        int note = peer.connect("note");
        assertThat(peer.put(CaCommand.WRITE_NOTIFY, volts, 1, "late").replies()).isEmpty();
        assertThat(peer.read(note, Peer.STRING, 1).status()).isEqualTo(Eca.NORMAL);
        assertThat(source.note.current.getString()).isEqualTo("idle");
    }

    @Test
    void aClosedCircuitReleasesItsChannels() {
        peer.subscribe(peer.connect("volts"), Peer.DOUBLE, 1, Events.VALUE).close();
        assertThat(source.volts.subscribers.size()).isZero();
        assertThat(source.volts.closes).isOne();
    }

    @Test
    void aClosedCircuitNoLongerHoldsItsChannels() {
        CaServerCircuit circuit = peer.socket.pipeline().get(CaServerCircuit.class);
        peer.connect("volts");
        List<ChannelUse> held = new ArrayList<>();
        circuit.forEachChannel(held::add);
        assertThat(held).hasSize(1);

        peer.close();
        held.clear();
        circuit.forEachChannel(held::add);
        assertThat(held).isEmpty();
    }
}

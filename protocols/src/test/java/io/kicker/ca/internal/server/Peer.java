package io.kicker.ca.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrDecoder;
import io.kicker.ca.shared.DbrEncoder;
import io.kicker.ca.shared.DbrType;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.network.Network;
import io.kicker.network.internal.ServerResources;
import io.kicker.pvdata.Metadata;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** The client's end of a circuit that has no socket. */
final class Peer implements AutoCloseable {
    static final int CLIENT_ID = 77;
    static final DbrType DOUBLE = DbrType.of(DbrType.Family.PLAIN, DbfType.DOUBLE);
    static final DbrType STRING = DbrType.of(DbrType.Family.PLAIN, DbfType.STRING);
    static final DbrType TIME_DOUBLE = DbrType.of(DbrType.Family.TIME, DbfType.DOUBLE);

    final EmbeddedChannel socket;

    /** A message from the server. */
    record Reply(CaHeader header, ByteBuf bytes) {
        int command() {
            return header.command();
        }

        int status() {
            return command() == CaCommand.ERROR ? header.parameter2() : header.parameter1();
        }

        int id() {
            return header.parameter2();
        }

        List<Object> values() {
            assertThat(DbrDecoder.fits(header, type())).isTrue();
            return DbrDecoder.readArray(bytes, header, type()).toList();
        }

        Sample alarmAndTime() {
            return DbrDecoder.readAlarmAndTime(bytes, header, type(), new Sample());
        }

        Metadata metadata() {
            return DbrDecoder.readMetadata(bytes, header, type());
        }

        String error() {
            return CaMessages.readError(bytes, header, new CaHeader());
        }

        private DbrType type() {
            return Objects.requireNonNull(DbrType.of(header.dataType()));
        }
    }

    Peer(Source source) {
        this(source, Map.of());
    }

    Peer(Source source, Map<String, String> environment) {
        this(source, ServerResources.of(Network.local(environment).settings()));
    }

    Peer(Source source, ServerResources resources) {
        socket = new EmbeddedChannel(new CaServerCircuit(source, resources));
        assertThat(reply().command()).isEqualTo(CaCommand.VERSION);
    }

    /** Sends whatever the writer writes as one batch. */
    Peer send(Consumer<ByteBuf> writer) {
        ByteBuf batch = Unpooled.buffer();
        writer.accept(batch);
        socket.writeInbound(batch);
        return this;
    }

    Peer send(int command, int dataType, int count, int parameter1, int parameter2) {
        return send(out -> CaHeader.write(out, command, 0, dataType, count, parameter1, parameter2));
    }

    /** Returns the server's id for the channel. */
    int connect(String name) {
        List<Reply> replies =
                send(out -> CaMessages.writeCreateChannel(out, name, CLIENT_ID)).replies();
        assertThat(replies).extracting(Reply::command).containsExactly(CaCommand.ACCESS_RIGHTS, CaCommand.CREATE_CHAN);
        return replies.get(1).id();
    }

    Reply read(int channel, DbrType type, int count) {
        return send(CaCommand.READ_NOTIFY, type.code(), count, channel, 1).reply();
    }

    Peer put(int command, int channel, int id, Object value) {
        Sample sample = new Sample().setValue(value);
        return send(out -> DbrEncoder.writePut(out, command, DbfType.serving(sample.type()), channel, id, sample));
    }

    Peer subscribe(int channel, DbrType type, int id, int mask) {
        return send(out -> CaMessages.writeSubscribe(out, type, 0, channel, id, mask));
    }

    /** All that the server has sent since the last call. */
    List<Reply> replies() {
        socket.runPendingTasks();
        ByteBuf all = Unpooled.buffer();
        for (ByteBuf part = socket.readOutbound(); part != null; part = socket.readOutbound()) {
            all.writeBytes(part);
            part.release();
        }
        var replies = new ArrayList<Reply>();
        for (var header = new CaHeader(); header.next(all); header = new CaHeader()) {
            assertThat(header.payloadSize() % 8).isZero();
            replies.add(new Reply(header, all));
        }
        assertThat(all.readableBytes()).isZero();
        return replies;
    }

    Reply reply() {
        List<Reply> replies = replies();
        assertThat(replies).hasSize(1);
        return replies.get(0);
    }

    @Override
    public void close() {
        socket.finishAndReleaseAll();
    }
}

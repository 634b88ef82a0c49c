package io.kicker.pva.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Source;
import io.kicker.network.Network;
import io.kicker.network.internal.ClientStatistics;
import io.kicker.network.internal.ServerContext;
import io.kicker.network.internal.ServerResources;
import io.kicker.network.shared.Transport;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaHeader;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.Map;
import java.util.function.Consumer;

/** A client's side of a session, message by message, with no socket. */
final class Conversation implements AutoCloseable {
    static final int CLIENT_ID = 77;
    static final int REQUEST_ID = 9;

    /** The operation that requests and replies are about. */
    int requestId = REQUEST_ID;

    final EmbeddedChannel socket;
    private final Transport transport = new Transport("unused", 1);
    private final ByteBuf received = Unpooled.buffer();
    private int channelId;

    Conversation(Source source, Map<String, String> variables) {
        this(
                source,
                Network.local(variables),
                ServerResources.of(Network.local(variables).settings()));
    }

    Conversation(Source source, Network network, ServerResources resources) {
        var context = new ServerContext(source, network, resources, transport, new ClientStatistics(), null);
        socket = new EmbeddedChannel(new PvaServerCircuit(new PvaServer(context)));
        assertThat(next().isControl()).isTrue();
        expect(PvaCommand.VALIDATION);
    }

    Conversation validate() {
        send(
                PvaCommand.VALIDATION,
                out -> out.writeLong(0).writeString("ca").writeTypedStructure(Structure.of(Map.of("user", "ada"))));
        assertThat(expect(PvaCommand.VALIDATED).readStatus()).isEqualTo(PvaStatus.OK);
        return this;
    }

    PvaStatus open(String name) {
        send(
                PvaCommand.CREATE_CHANNEL,
                out -> out.writeShort(1).writeInt(CLIENT_ID).writeString(name));
        MessageReader in = expect(PvaCommand.CREATE_CHANNEL);
        assertThat(in.readInt()).isEqualTo(CLIENT_ID);
        channelId = in.readInt();
        return in.readStatus();
    }

    int channelId() {
        return channelId;
    }

    /** Sets up the one request. */
    PvaStatus init(int command, String request) {
        request(
                command,
                PvaCommand.Sub.INIT,
                out -> out.writeTypedStructure(Request.parse(request).toStructure()));
        return reply(command, PvaCommand.Sub.INIT).readStatus();
    }

    void request(int command, int subcommand) {
        request(command, subcommand, out -> {});
    }

    void request(int command, int subcommand, Consumer<MessageWriter> rest) {
        send(
                command,
                out -> rest.accept(out.writeInt(channelId).writeInt(requestId).writeByte(subcommand)));
    }

    /** The next message, which must be this reply, read up to its status. */
    MessageReader reply(int command, int subcommand) {
        MessageReader in = expect(command);
        assertThat(in.readInt()).isEqualTo(requestId);
        assertThat(in.readByte()).isEqualTo(subcommand);
        return in;
    }

    void send(int command, Consumer<MessageWriter> payload) {
        ByteBuf bytes = Unpooled.buffer();
        MessageWriter out = MessageWriter.ofClient(() -> bytes).begin(command);
        payload.accept(out);
        out.end();
        socket.writeInbound(bytes);
    }

    MessageReader expect(int command) {
        MessageReader in = next();
        assertThat(in.command()).isEqualTo(command);
        return in;
    }

    boolean isQuiet() {
        socket.runPendingTasks();
        for (ByteBuf bytes = socket.readOutbound(); bytes != null; bytes = socket.readOutbound()) {
            received.writeBytes(bytes);
            bytes.release();
        }
        return !received.isReadable();
    }

    private MessageReader next() {
        assertThat(isQuiet()).as("the server is quiet").isFalse();
        MessageReader in = new MessageReader().open(received, received.readerIndex());
        received.skipBytes(PvaHeader.SIZE + in.remaining());
        return in;
    }

    @Override
    public void close() {
        socket.finishAndReleaseAll();
        transport.close();
    }
}

package io.kicker.pva.internal.server;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.network.ChannelUse;
import io.kicker.network.internal.HeapQuota;
import io.kicker.network.internal.IdAllocator;
import io.kicker.network.internal.ServerConnection;
import io.kicker.network.internal.ServerResources;
import io.kicker.network.shared.Addresses;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaHeader;
import io.kicker.pva.shared.PvaSearch;
import io.kicker.pva.shared.PvaSearchResponse;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pva.shared.Reassembler;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client's connection: the handshake, its channels, and the routing of its messages. */
final class PvaServerCircuit extends ServerConnection implements MessageWriter.Output {
    /** What is announced in the handshake. Neither limits anything, in any known implementation. */
    private static final int RECEIVE_BUFFER = 0x10000;

    private static final int TYPE_CACHE = 0x7fff;
    private static final int NO_CHANNEL = -1;
    private static final int LONGEST_ECHO = 128 << 10;

    /** About what a channel takes, without its name. */
    private static final int BYTES_PER_CHANNEL = 250;

    private final PvaServer server;
    final int longestQueue = settings.get(PvaServerMonitor.LONGEST_QUEUE);

    private final Reassembler reassembler;
    private final MessageWriter out = MessageWriter.ofServer(this);
    private final IdAllocator<PvaServerChannel> channels = new IdAllocator<>();
    private final PvaOperations operations;
    private final IdleTimeout watchdog;
    private @Nullable Caller caller;

    PvaServerCircuit(PvaServer server) {
        super(PvaHeader.FRAMING, server.context().resources());
        this.server = server;
        reassembler = new Reassembler(settings, this::route);
        operations = new PvaOperations(this, channels, mostRequests);
        watchdog = new IdleTimeout(this, server.connectionTimeout());
    }

    static boolean isNameAllowed(PvaServer server, String name) {
        int longest = server.context().settings().get(ServerResources.NAME_BYTES);
        return 3L * name.length() <= longest || ByteBufUtil.utf8Bytes(name) <= longest;
    }

    MessageWriter writer() {
        return out;
    }

    PvaOperations operations() {
        return operations;
    }

    /** How much has arrived of messages that are not yet whole. */
    long partialBytes() {
        return (long) unreadBytes() + reassembler.receivedBytes();
    }

    @Override
    public String user() {
        Caller validated = caller;
        return validated == null ? "" : validated.user();
    }

    @Override
    public void forEachChannel(Consumer<ChannelUse> action) {
        channels.entries().forEach(served -> action.accept(served.use()));
    }

    @Override
    public ByteBuf buffer() {
        return out(PvaHeader.SIZE);
    }

    @Override
    public ByteBuf buffer(int room) {
        return out(room);
    }

    @Override
    public void share(ByteBuf constant) {
        sendShared(constant);
    }

    @Override
    protected void onOpen() {
        out.control(PvaCommand.Control.SET_BYTE_ORDER, 0);
        out.begin(PvaCommand.VALIDATION).writeInt(RECEIVE_BUFFER).writeShort(TYPE_CACHE);
        // Old clients take the last method that they know.
        out.writeSize(2).writeString("anonymous").writeString("ca").end();
        watchdog.start();
    }

    @Override
    protected void onMessage(ByteBuf first) {
        ByteBuf other = executeRequests(first);
        if (other != null) {
            reassembler.accept(other, other.readerIndex());
            setReassemblyBytes(reassembler.heldBytes());
        }
    }

    /** Serves the requests of operations that are set up, and gives the frame of another kind at which it stopped. */
    private @Nullable ByteBuf executeRequests(ByteBuf first) {
        for (ByteBuf frame = first; frame != null; frame = nextMessage()) {
            MessageReader in = reassembler.openIfWhole(frame, frame.readerIndex());
            if (in == null || !operations.tryExecute(in)) {
                return frame;
            }
            watchdog.heard();
        }
        return null;
    }

    private void route(MessageReader in) {
        watchdog.heard();
        int command = in.command();
        if (in.isFromServer()) {
            throw in.fault("it claims to come from a server");
        } else if (in.isControl()) {
            if (command == PvaCommand.Control.ECHO_REQUEST) {
                out.control(PvaCommand.Control.ECHO_RESPONSE, in.controlValue());
            }
        } else if (PvaOperations.isOperation(command)) {
            operations.handle(command, in);
        } else {
            routeOther(command, in);
        }
    }

    private void routeOther(int command, MessageReader in) {
        switch (command) {
            case PvaCommand.CREATE_CHANNEL -> createChannels(in);
            case PvaCommand.DESTROY_CHANNEL -> destroyChannel(in);
            case PvaCommand.DESTROY_REQUEST -> operations.destroy(in);
            case PvaCommand.CANCEL_REQUEST -> operations.cancel(in);
            case PvaCommand.GET_FIELD -> describe(in);
            case PvaCommand.VALIDATION -> validate(in);
            case PvaCommand.SEARCH -> search(in);
            case PvaCommand.ECHO -> echo(in);
            default -> {} // Unknown commands are skipped, so that the protocol can grow.
        }
    }

    private void echo(MessageReader in) {
        if (in.remaining() > LONGEST_ECHO) {
            throw in.fault("an echo cannot have " + in.remaining() + " bytes");
        }
        out.begin(PvaCommand.ECHO).writeBytes(in.readBytes(in.remaining())).end();
    }

    private void validate(MessageReader in) {
        if (caller != null) {
            throw in.fault("the connection has been validated already");
        }
        in.skip(8); // buffer size, cache size and priority
        String method = in.readString();
        Type type = in.remaining() > 0 ? in.readType() : null;
        String user = type != null
                        && in.readValue(type) instanceof Structure identity
                        && method.equals("ca")
                        && identity.type().find("user") == ScalarType.STRING
                ? identity.getString("user")
                : "";
        if (!isNameAllowed(server, user)) {
            throw in.fault("the user's name is longer than " + settings.describe(ServerResources.NAME_BYTES, "bytes"));
        }
        PvaStatus status = PvaStatus.error("the methods of authentication are anonymous and ca");
        if (method.isEmpty() || method.equals("anonymous") || method.equals("ca")) {
            caller = new Caller(user, peerAddress(), Protocol.PVA);
            setGreeted();
            watchdog.validated(in.version());
            status = PvaStatus.OK;
        }
        out.begin(PvaCommand.VALIDATED).writeStatus(status).end();
    }

    private void search(MessageReader in) {
        // With neither address nor port, the client stays on this connection, whatever port it was mapped from.
        PvaSearchResponse response =
                PvaSearchResponder.answer(server, PvaSearch.read(in), new InetSocketAddress(Addresses.WILDCARD, 0));
        if (response != null) {
            response.write(out);
        }
    }

    private void createChannels(MessageReader in) {
        Caller validated = caller;
        if (validated == null) {
            throw in.fault("the connection has not been validated");
        }
        for (int count = in.readShort(); count > 0; count--) {
            createChannel(in.readInt(), in.readString(), validated);
        }
    }

    private void createChannel(int clientId, String name, Caller validated) {
        var served = new PvaServerChannel(this, name, clientId);
        PvaStatus status = open(served, name, validated);
        if (status.succeeded() && !quota().take(BYTES_PER_CHANNEL + name.length())) {
            served.close();
            status = PvaStatus.error(HeapQuota.SPENT);
        }
        if (status.succeeded()) {
            served.id = channels.add(served);
            traffic().channels = channels.size();
        }
        out.begin(PvaCommand.CREATE_CHANNEL)
                .writeInt(clientId)
                .writeInt(status.succeeded() ? served.id : NO_CHANNEL)
                .writeStatus(status)
                .end();
        if (status.succeeded()) {
            served.announceRights();
        }
    }

    private PvaStatus open(PvaServerChannel served, String name, Caller validated) {
        if (!isNameAllowed(server, name)) {
            return PvaStatus.error("a name has at most " + settings.describe(ServerResources.NAME_BYTES, "bytes"));
        }
        if (channels.size() >= mostChannels) {
            return PvaStatus.error("a client has at most " + settings.describe(ServerResources.CHANNELS, "channels"));
        }
        try {
            Channel channel = server.context().source().open(name, validated, served);
            if (channel == null && name.equals(ServerInfoChannel.NAME)) {
                channel = server.ownChannel();
            }
            if (channel == null) {
                return PvaStatus.error("no channel is named " + name);
            }
            served.attach(channel);
            return PvaStatus.OK;
        } catch (RuntimeException | Error e) {
            served.close();
            return PvaFailures.statusOf(e);
        }
    }

    private void destroyChannel(MessageReader in) {
        PvaServerChannel served = channels.get(in.readInt());
        if (served != null) {
            drop(served);
        }
    }

    /** Closes a channel and tells the client, whichever of the two wanted that. */
    void drop(PvaServerChannel served) {
        channels.remove(served.id);
        quota().giveBack(BYTES_PER_CHANNEL + served.name().length());
        traffic().channels = channels.size();
        served.close();
        out.begin(PvaCommand.DESTROY_CHANNEL)
                .writeInt(served.id)
                .writeInt(served.clientId())
                .end();
    }

    private void describe(MessageReader in) {
        PvaServerChannel served = channels.get(in.readInt());
        int requestId = in.readInt();
        String path = in.readString();
        out.begin(PvaCommand.GET_FIELD).writeInt(requestId);
        if (served == null) {
            out.writeStatus(PvaFailures.NO_SUCH_CHANNEL).end();
            return;
        }
        StructureType whole = served.layout().type();
        Type type = path.isEmpty() ? whole : whole.find(path);
        if (type == null) {
            out.writeStatus(PvaStatus.error("the channel has no such field")).end();
        } else {
            out.writeStatus(PvaStatus.OK).writeType(type).end();
        }
    }

    @Override
    protected void onClose() {
        watchdog.stop();
        channels.drain(PvaServerChannel::close);
    }
}

package io.kicker.pva.internal.client;

import io.kicker.channel.Failure;
import io.kicker.client.internal.ClientCircuit;
import io.kicker.client.internal.RemoteChannel;
import io.kicker.client.internal.SearchedName;
import io.kicker.network.internal.IdAllocator;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaHeader;
import io.kicker.pva.shared.PvaSearch;
import io.kicker.pva.shared.PvaSearchResponse;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pva.shared.Reassembler;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.text.Printable;
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A connection to a pvAccess server. It hands each reply to whoever asked. */
final class PvaCircuit extends ClientCircuit<PvaSession> {
    private static final int ROOM = 256;
    private static final int RECEIVE_BYTES = 1 << 16;
    private static final int MOST_CACHED = 256;

    private final PvaClient client;
    private final IdAllocator<Requester> requests = new IdAllocator<>();
    private final Map<StructureType, StructureType> types = new HashMap<>();
    private final Map<Request, Structure> pvRequests = new HashMap<>();
    private final Reassembler reassembler;
    private final MessageWriter writer = MessageWriter.ofClient(new MessageWriter.Output() {
        @Override
        public ByteBuf buffer() {
            return space(ROOM);
        }

        @Override
        public void share(ByteBuf constant) {
            sendShared(constant);
        }
    });

    private boolean askedForPort;
    private int ownPort;

    /** Whoever a request's number belongs to. */
    interface Requester {
        /** Reads a reply, from after the request's number. */
        void replied(MessageReader in);

        /** Hears a CMD_MESSAGE that is a warning or worse. */
        default void warned(PvaStatus message) {}
    }

    PvaCircuit(PvaClient client, InetSocketAddress server) {
        super(client, server, PvaHeader.FRAMING);
        this.client = client;
        reassembler = new Reassembler(context().settings(), this::dispatch);
    }

    IdAllocator<Requester> requests() {
        return requests;
    }

    MessageWriter begin(int command) {
        countMessage();
        return writer.begin(command);
    }

    /** Begins the message that sets up a request. */
    MessageWriter beginInit(int command, int serverId, int requestId, int subcommand, Request request) {
        Structure pvRequest = cached(pvRequests, request, Request::toStructure);
        return begin(command)
                .writeInt(serverId)
                .writeInt(requestId)
                .writeByte(subcommand)
                .writeTypedStructure(pvRequest);
    }

    void destroyRequest(int serverId, int requestId) {
        begin(PvaCommand.DESTROY_REQUEST).writeInt(serverId).writeInt(requestId).end();
        retire(requestId);
    }

    /** Replies that are already on their way must still be decoded, since they may define types for later ones. */
    void retire(int requestId) {
        afterEcho(() -> requests.remove(requestId));
    }

    /** Reads a structure's type. Equal ones are shared, since thousands of channels have the same. */
    StructureType readStructureType(MessageReader in) {
        if (in.readType() instanceof StructureType type) {
            return cached(types, type, Function.identity());
        }
        throw in.fault("a structure's type was expected");
    }

    private static <K, V> V cached(Map<K, V> cache, K key, Function<K, V> maker) {
        if (cache.size() > MOST_CACHED) {
            cache.clear();
        }
        return cache.computeIfAbsent(key, maker);
    }

    Failure failure(PvaStatus status) {
        return Failure.refused(this + " says: " + Printable.of(status.message().strip()));
    }

    @Override
    protected PvaSession newSession(RemoteChannel channel) {
        return new PvaSession(channel, this);
    }

    @Override
    protected void sendEcho() {
        begin(PvaCommand.ECHO).end();
    }

    @Override
    protected void sendSearch(List<? extends SearchedName> names) {
        if (!askedForPort) {
            askedForPort = true;
            countMessage();
            client.search(PvaSearch.UNICAST | PvaSearch.MUST_REPLY, 0, List.of())
                    .write(writer);
        }
        countMessage();
        client.search(PvaSearch.UNICAST, 0, names).write(writer);
    }

    /**
     * An answer without an address means this connection, says the specification. Yet PVXS adds the port that it
     * listens on, which is wrong behind a mapped one, and some name servers add that of another server on their host.
     * The port that the server gives for itself, when it is asked for no name, tells the two apart.
     */
    private void searchAnswered(PvaSearchResponse response) {
        InetSocketAddress named = response.server();
        if (!response.found()) {
            ownPort = named.getPort();
        } else if (named.getAddress().isAnyLocalAddress() && named.getPort() == ownPort) {
            client.searchAnswered(response, server());
        } else {
            client.searchAnswered(response, PvaClient.serverIn(response, server()));
        }
    }

    @Override
    protected void receive(ByteBuf message) {
        reassembler.accept(message, message.readerIndex());
    }

    private void dispatch(MessageReader in) {
        if (in.isControl()) {
            control(in);
            return;
        }
        switch (in.command()) {
            case PvaCommand.GET,
                    PvaCommand.PUT,
                    PvaCommand.PUT_GET,
                    PvaCommand.MONITOR,
                    PvaCommand.PROCESS,
                    PvaCommand.RPC,
                    PvaCommand.GET_FIELD -> {
                Requester requester = requests.get(in.readInt());
                if (requester != null) {
                    requester.replied(in);
                }
            }
            case PvaCommand.MESSAGE -> message(requests.get(in.readInt()), in.readByte(), in.readString());
            case PvaCommand.VALIDATION -> introduce(in);
            case PvaCommand.VALIDATED -> admitted(in.readStatus());
            case PvaCommand.ECHO -> echoReceived();
            case PvaCommand.SEARCH_RESPONSE -> searchAnswered(PvaSearchResponse.read(in));
            case PvaCommand.CREATE_CHANNEL -> created(in.readInt(), in.readInt(), in.readStatus());
            case PvaCommand.DESTROY_CHANNEL -> destroyed(in.readInt(), in.readInt());
            case PvaCommand.ACL_CHANGE -> {
                PvaSession session = session(in.readInt());
                if (session != null) {
                    requireReader();
                    session.setAccess(in.readByte());
                }
            }
            default -> {}
        }
    }

    private static void message(@Nullable Requester requester, int level, String text) {
        if (requester != null && level != PvaStatus.Kind.OK.code()) {
            requester.warned(new PvaStatus(
                    level == PvaStatus.Kind.WARNING.code() ? PvaStatus.Kind.WARNING : PvaStatus.Kind.ERROR, text));
        }
    }

    private void control(MessageReader in) {
        if (in.command() == PvaCommand.Control.SET_BYTE_ORDER) {
            writer.order(in.order());
        } else if (in.command() == PvaCommand.Control.ECHO_REQUEST && canSend()) {
            countMessage();
            writer.control(PvaCommand.Control.ECHO_RESPONSE, in.controlValue());
        }
    }

    private void introduce(MessageReader in) {
        requireReader();
        in.skip(Integer.BYTES + Short.BYTES); // the server's buffer and cache sizes, which limit nothing
        boolean takesNames = false;
        for (int i = in.remaining() == 0 ? 0 : in.readCount(); i > 0; i--) {
            takesNames |= in.readString().equals("ca");
        }
        begin(PvaCommand.VALIDATION)
                .writeInt(RECEIVE_BYTES)
                .writeShort(Short.MAX_VALUE)
                .writeShort(0);
        if (takesNames) {
            var identity =
                    StructureType.builder("").add("user", ScalarType.STRING).add("host", ScalarType.STRING);
            writer.writeString("ca")
                    .writeTypedStructure(
                            identity.build().create(context().user(), context().host()));
        } else {
            writer.writeString("anonymous").writeType(null);
        }
        writer.end();
    }

    private void admitted(PvaStatus status) {
        if (status.succeeded()) {
            becomeReady();
            becomeSearchable();
        } else {
            end(this + " refused the client (" + Printable.of(status.message()) + ")");
            close();
        }
    }

    private void created(int clientId, int serverId, PvaStatus status) {
        PvaSession session = session(clientId);
        if (session != null && status.succeeded()) {
            session.created(serverId);
        } else if (session != null) {
            session.dropped("refused the channel (" + Printable.of(status.message()) + ")");
        } else if (status.succeeded()) {
            requireReader();
            destroyChannel(serverId, clientId);
        }
    }

    void destroyChannel(int serverId, int clientId) {
        begin(PvaCommand.DESTROY_CHANNEL).writeInt(serverId).writeInt(clientId).end();
    }

    private void destroyed(int serverId, int clientId) {
        PvaSession session = session(clientId);
        if (session != null && session.serverId() == serverId) {
            session.dropped("dropped the channel");
        }
    }
}

package io.kicker.ca.internal.client;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaFraming;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrDecoder;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Failure;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Reading;
import io.kicker.client.internal.ClientCircuit;
import io.kicker.client.internal.RemoteChannel;
import io.kicker.client.internal.SearchedName;
import io.kicker.network.internal.IdAllocator;
import io.kicker.network.internal.MalformedException;
import io.kicker.pvdata.Metadata;
import io.kicker.text.Printable;
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A connection to a Channel Access server. It hands each reply to whoever asked. */
final class CaCircuit extends ClientCircuit<CaSession> {
    static final int ROOM = 64;

    /** An older server hangs up on a search. */
    private static final int SEARCHES_OVER_TCP = 12;

    /** From this minor version, a count of 0 asks for an array's present length. */
    private static final int DYNAMIC_ARRAYS = 13;

    private final CaClient client;
    private final IdAllocator<Requester> requests = new IdAllocator<>();
    private final CaHeader header = new CaHeader();
    private final Sample sample = new Sample();
    private int minorVersion;

    /** Whoever a request's number belongs to. */
    interface Requester {
        void replied(ByteBuf message, CaHeader header);

        void failed(int requestId, Failure failure);
    }

    CaCircuit(CaClient client, InetSocketAddress server) {
        super(client, server, CaFraming.INSTANCE);
        this.client = client;
    }

    IdAllocator<Requester> requests() {
        return requests;
    }

    /** The count to ask for, to get all that a channel holds. */
    int countFor(int capacity) {
        return capacity > 1 && minorVersion >= DYNAMIC_ARRAYS ? 0 : capacity;
    }

    void send(int command, int dataType, int count, int parameter1, int parameter2) {
        CaHeader.write(buffer(ROOM), command, 0, dataType, count, parameter1, parameter2);
    }

    @Override
    protected CaSession newSession(RemoteChannel channel) {
        return new CaSession(channel, this);
    }

    @Override
    protected void onOpen() {
        CaMessages.writeVersion(buffer(ROOM));
        CaMessages.writeNamed(
                buffer(ROOM), CaCommand.CLIENT_NAME, 0, 0, 0, 0, context().user());
        CaMessages.writeNamed(
                buffer(ROOM), CaCommand.HOST_NAME, 0, 0, 0, 0, context().host());
        becomeReady();
    }

    @Override
    protected void sendEcho() {
        send(CaCommand.ECHO, 0, 0, 0, 0);
    }

    @Override
    protected void sendSearch(List<? extends SearchedName> names) {
        names.forEach(sought -> CaMessages.writeSearch(buffer(ROOM), sought.name(), sought.id()));
    }

    @Override
    protected void receive(ByteBuf message) {
        switch (header.read(message, message.readerIndex()).command()) {
            case CaCommand.READ_NOTIFY, CaCommand.WRITE_NOTIFY, CaCommand.EVENT_ADD -> reply(message);
            case CaCommand.VERSION -> greeted(header.count());
            case CaCommand.ECHO -> echoReceived();
            // The port that a server gives for itself is of no use behind a mapped one.
            case CaCommand.SEARCH -> client.searchAnswered(header, server());
            case CaCommand.ERROR -> error(message);
            case CaCommand.CREATE_CHAN, CaCommand.ACCESS_RIGHTS, CaCommand.CREATE_CH_FAIL, CaCommand.SERVER_DISCONN ->
                aboutChannel(session(header.parameter1()));
            default -> {}
        }
    }

    private void greeted(int version) {
        minorVersion = version;
        if (version >= SEARCHES_OVER_TCP) {
            becomeSearchable();
        }
    }

    private void reply(ByteBuf message) {
        Requester requester = requests.get(header.parameter2());
        if (requester == null) {
            return;
        }
        if (header.parameter1() == Eca.NORMAL) {
            requester.replied(message, header);
        } else {
            requester.failed(header.parameter2(), failure(header.parameter1(), ""));
        }
    }

    private void aboutChannel(@Nullable CaSession session) {
        if (session == null) {
            if (header.command() == CaCommand.CREATE_CHAN) {
                requireReader();
                send(CaCommand.CLEAR_CHANNEL, 0, 0, header.parameter2(), header.parameter1());
            }
            return;
        }
        switch (header.command()) {
            case CaCommand.ACCESS_RIGHTS -> session.setRights(header.parameter2());
            case CaCommand.CREATE_CHAN -> created(session);
            case CaCommand.CREATE_CH_FAIL -> session.dropped("refused the channel");
            default -> session.dropped("dropped the channel");
        }
    }

    private void created(CaSession session) {
        DbrType type = DbrType.of(header.dataType());
        if (type == null || type.family() != DbrType.Family.PLAIN) {
            send(CaCommand.CLEAR_CHANNEL, 0, 0, header.parameter2(), header.parameter1());
            session.dropped("cannot serve a field of this type");
        } else {
            int capacity = Math.max(1, header.count());
            session.created(header.parameter2(), client.layouts().of(type.value(), capacity > 1), capacity);
        }
    }

    private void error(ByteBuf message) {
        var request = new CaHeader();
        String text = CaMessages.readError(message, header, request);
        switch (request.command()) {
            case CaCommand.READ_NOTIFY, CaCommand.WRITE, CaCommand.WRITE_NOTIFY, CaCommand.EVENT_ADD -> {
                Requester requester = requests.get(request.parameter2());
                if (requester != null) {
                    requester.failed(request.parameter2(), failure(header.parameter2(), text));
                }
            }
            case CaCommand.CREATE_CHAN -> {
                CaSession session = session(request.parameter1());
                if (session != null) {
                    session.dropped("refused the channel (" + Printable.of(text) + ")");
                }
            }
            default -> {}
        }
    }

    private Failure failure(int status, String detail) {
        boolean denied = status == Eca.NORDACCESS || status == Eca.NOWTACCESS;
        return new Failure(
                denied ? Failure.Kind.DENIED : Failure.Kind.REFUSED,
                this + " says: " + Eca.describe(status)
                        + (detail.isBlank() ? "" : " (" + Printable.of(detail.strip()) + ")"));
    }

    /** Decodes a reply in a layout's timed form. */
    Reading.Plain readValue(ByteBuf message, NativeForms.Layout layout, @Nullable Metadata metadata) {
        DbrType type = layout.timed();
        require(type, layout.isArray() ? 0 : 1);
        DbrDecoder.readAlarmAndTime(message, header, type, sample);
        Object value = layout.isArray() ? DbrDecoder.readArray(message, header, type) : readScalar(message, type);
        return metadata == null
                ? new Reading.Plain(layout.bare(), value, sample.alarm(), sample.epochNanos(), Metadata.NONE, false)
                : new Reading.Plain(layout.full(), value, sample.alarm(), sample.epochNanos(), metadata, false);
    }

    private Object readScalar(ByteBuf message, DbrType type) {
        DbrDecoder.readScalar(message, header, type, sample);
        return type.value() == DbfType.DOUBLE ? (Object) sample.getDouble() : sample.value();
    }

    /** Decodes a reply in a layout's described form. */
    Metadata readMetadata(ByteBuf message, NativeForms.Layout layout) {
        require(layout.described(), 0);
        return DbrDecoder.readMetadata(message, header, layout.described());
    }

    private void require(DbrType type, int leastCount) {
        if (header.dataType() != type.code() || header.count() < leastCount || !DbrDecoder.fits(header, type)) {
            throw new MalformedException("a reply does not hold the type and count that were asked for");
        }
    }
}

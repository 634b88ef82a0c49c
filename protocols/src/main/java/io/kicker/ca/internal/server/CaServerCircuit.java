package io.kicker.ca.internal.server;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaFraming;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Caller;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.network.ChannelUse;
import io.kicker.network.internal.HeapQuota;
import io.kicker.network.internal.IdAllocator;
import io.kicker.network.internal.MalformedException;
import io.kicker.network.internal.ServerConnection;
import io.kicker.network.internal.ServerResources;
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client's connection. It keeps the client's channels, and hands each request to the part that serves it. */
final class CaServerCircuit extends ServerConnection {
    /** Older clients cannot read the extended header. */
    private static final int OLDEST_MINOR_VERSION = 9;

    /** Only a write carries more than a name. */
    private static final int LONGEST_OTHER_MESSAGE = 128 << 10;

    /** About what a channel takes, without its name. */
    private static final int BYTES_PER_CHANNEL = 250;

    private final Source source;
    private final CaHeader request = new CaHeader();

    /** A server id is one less than the id in this table, so that they count from 0 as Base's do. */
    private final IdAllocator<CaServerChannel> channels = new IdAllocator<>();

    private final CaReplies replies;
    private final CaOperations operations;
    private final Duration greetingTimeout;
    private @Nullable Future<?> greetingTimer;
    private String user = "";
    private @Nullable Caller caller;
    private int openRequests;

    CaServerCircuit(Source source, ServerResources resources) {
        this(source, resources, CaServer.DEFAULT_TIMEOUT);
    }

    CaServerCircuit(Source source, ServerResources resources, Duration greetingTimeout) {
        super(CaServerCircuit::requestLength, resources);
        this.source = source;
        this.greetingTimeout = greetingTimeout;
        replies = new CaReplies(this, settings.get(MESSAGE_BYTES));
        operations = new CaOperations(this, replies);
    }

    private static long requestLength(ByteBuf in, int index, int available) {
        long length = CaFraming.INSTANCE.messageLength(in, index, available);
        if (length > LONGEST_OTHER_MESSAGE) {
            int command = in.getUnsignedShort(index);
            if (command != CaCommand.WRITE && command != CaCommand.WRITE_NOTIFY) {
                throw new MalformedException("command " + command + " cannot have " + length + " bytes");
            }
        }
        return length;
    }

    CaReplies replies() {
        return replies;
    }

    @Override
    public String user() {
        return user;
    }

    @Override
    public void forEachChannel(Consumer<ChannelUse> action) {
        channels.entries().forEach(served -> action.accept(served.use()));
    }

    @Override
    protected void onOpen() {
        CaMessages.writeVersion(out(CaHeader.SIZE));
        greetingTimer = loop().schedule(this::checkGreeting, greetingTimeout.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** After its first message a healthy client may be silent for days. */
    private void checkGreeting() {
        if (!hasGreeted()) {
            closeBecause("it has sent no message in " + greetingTimeout.toSeconds() + " s (EPICS_CA_CONN_TMO)");
        }
    }

    @Override
    protected void onMessage(ByteBuf first) {
        ByteBuf other = serveReadsAndWrites(first);
        if (other != null) {
            onOtherMessage(other);
        }
    }

    /** Gives the message of another kind at which it stopped, with its header read. */
    private @Nullable ByteBuf serveReadsAndWrites(ByteBuf first) {
        for (ByteBuf in = first; in != null; in = nextMessage()) {
            switch (request.read(in, in.readerIndex()).command()) {
                case CaCommand.READ_NOTIFY, CaCommand.READ -> onRead();
                case CaCommand.WRITE_NOTIFY, CaCommand.WRITE -> onWrite(in);
                default -> {
                    return in;
                }
            }
        }
        return null;
    }

    private void onRead() {
        CaServerChannel target = target();
        if (target != null) {
            traffic().reads++;
            target.reads++;
            operations.read(target, request);
        }
    }

    private void onWrite(ByteBuf in) {
        CaServerChannel target = target();
        if (target != null) {
            traffic().writes++;
            target.writes++;
            operations.write(target, request, in);
        }
    }

    private void onOtherMessage(ByteBuf in) {
        if (!hasGreeted()) {
            setGreeted();
        }
        switch (request.command()) {
            case CaCommand.CREATE_CHAN -> create(in);
            case CaCommand.CLEAR_CHANNEL -> clear();
            case CaCommand.EVENT_ADD, CaCommand.EVENT_CANCEL -> changeSubscription(in);
            case CaCommand.EVENTS_OFF -> pendingUpdates().suspend();
            case CaCommand.EVENTS_ON -> pendingUpdates().resume();
            case CaCommand.SEARCH -> search(in);
            case CaCommand.ECHO, CaCommand.READ_SYNC -> out(in.readableBytes()).writeBytes(in);
            case CaCommand.VERSION -> checkVersion();
            case CaCommand.CLIENT_NAME -> setUser(in);
            case CaCommand.HOST_NAME -> {} // rights go by the address that the client really has
            default -> throw new MalformedException("a client may not send command " + request.command());
        }
    }

    /** The request's channel; null if it has been removed, which the client may not have heard yet. */
    private @Nullable CaServerChannel target() {
        CaServerChannel target = channels.get(request.parameter1() + 1);
        if (target == null && !channels.wasIssued(request.parameter1() + 1)) {
            throw new MalformedException("there is no channel " + Integer.toUnsignedString(request.parameter1()));
        }
        return target;
    }

    private void checkVersion() {
        if (request.count() < OLDEST_MINOR_VERSION) {
            throw new MalformedException(
                    "Channel Access 4." + request.count() + " is older than 4." + OLDEST_MINOR_VERSION);
        }
    }

    private void setUser(ByteBuf in) {
        if (request.payloadSize() > CaHeader.padded(longestName + 1)) {
            throw new MalformedException(
                    "a user's name is over the limit of " + settings.describe(ServerResources.NAME_BYTES, "bytes"));
        } else if (channels.size() > 0) {
            replies.error(request, -1, Eca.INTERNAL, "the user cannot change while channels are open");
        } else {
            user = CaMessages.readName(in, request);
            caller = null;
        }
    }

    private void search(ByteBuf in) {
        if (CaSearchResponder.isHit(source, longestName, in, request)) {
            int port = socket().localAddress() instanceof InetSocketAddress local ? local.getPort() : 0;
            replies.header(CaCommand.SEARCH, port, 0, CaCommand.SENDERS_ADDRESS, request.parameter2());
        } else if (request.dataType() == CaCommand.DO_REPLY) {
            replies.repeat(CaCommand.NOT_FOUND, request, request.parameter1());
        }
    }

    private void create(ByteBuf in) {
        if (request.payloadSize() > CaHeader.padded(longestName + 1)) {
            throw new MalformedException(
                    "a channel's name is over the limit of " + settings.describe(ServerResources.NAME_BYTES, "bytes"));
        } else if (channels.size() >= mostChannels) {
            throw new MalformedException("it has " + channels.size() + " channels already (EPICS_KICKER_MAX_CHANNELS)");
        }
        if (caller == null) {
            caller = new Caller(user, peerAddress(), Protocol.CA);
        }
        var served = new CaServerChannel(this, CaMessages.readName(in, request), request.parameter1());
        if (served.open(source, caller)) {
            served.setServerId(channels.add(served) - 1);
            traffic().channels = channels.size();
            takeRoom(BYTES_PER_CHANNEL + served.name().length());
            served.announce();
        } else {
            replies.header(CaCommand.CREATE_CH_FAIL, 0, 0, request.parameter1(), 0);
        }
    }

    private void clear() {
        CaServerChannel target = target();
        if (target != null) {
            close(target);
        }
        replies.repeat(CaCommand.CLEAR_CHANNEL, request, request.parameter1());
    }

    private void changeSubscription(ByteBuf in) {
        CaServerChannel target = target();
        if (target != null && request.command() == CaCommand.EVENT_ADD) {
            target.subscribe(request, CaMessages.readMask(in, request));
        } else if (target != null) {
            target.unsubscribe(request);
        }
    }

    void close(CaServerChannel served) {
        channels.remove(served.serverId() + 1);
        traffic().channels = channels.size();
        quota().giveBack(BYTES_PER_CHANNEL + served.name().length());
        operations.abandon(served);
        served.close();
    }

    /** Channel Access has no way to say why a channel is refused, and its clients would ask again without end. */
    void takeRoom(int bytes) {
        if (!quota().take(bytes)) {
            throw new MalformedException(HeapQuota.SPENT);
        }
    }

    /** Counts a subscription or an unfinished operation against the limit, until {@link #endRequest}. */
    void beginRequest() {
        if (openRequests >= mostRequests) {
            throw new MalformedException("it has " + openRequests
                    + " subscriptions and unfinished requests already (EPICS_KICKER_MAX_REQUESTS)");
        }
        openRequests++;
    }

    void endRequest() {
        openRequests--;
    }

    @Override
    protected void onClose() {
        if (greetingTimer != null) {
            greetingTimer.cancel(false);
        }
        channels.drain(CaServerChannel::close);
    }
}

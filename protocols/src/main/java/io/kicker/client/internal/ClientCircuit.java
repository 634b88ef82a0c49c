package io.kicker.client.internal;

import io.kicker.channel.Failure;
import io.kicker.channel.Rights;
import io.kicker.network.internal.Framing;
import io.kicker.network.internal.IdAllocator;
import io.kicker.network.internal.MalformedException;
import io.kicker.network.internal.MemoryBudget;
import io.kicker.network.internal.TcpConnection;
import io.kicker.text.Printable;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The TCP connection to one server, with its channels. It watches that the server stays alive. */
public abstract class ClientCircuit<S extends ChannelSession> extends TcpConnection {
    /** A long batch is sent in parts, so that the server works on one while the next is written. */
    private static final int PART_OF_BATCH = 256;

    private final ProtocolClient owner;
    private final InetSocketAddress server;
    private final IdAllocator<S> sessions = new IdAllocator<>();
    private final ArrayDeque<List<Runnable>> echoesAwaited = new ArrayDeque<>();
    private final Runnable flushTask = this::flushNow;
    private final EchoTimer echoTimer;
    private final PutThrottle throttle;
    private List<Runnable> nextEcho = new ArrayList<>();
    private @Nullable ChannelFuture connecting;
    private boolean ready;
    private boolean searchable;
    private boolean onlyProbing;
    private boolean ended;
    private boolean flushDue;
    private int startedSinceFlush;

    @SuppressWarnings("this-escape") // they call back only in later tasks of the loop
    protected ClientCircuit(ProtocolClient owner, InetSocketAddress server, Framing framing) {
        super(framing, owner.context().settings().get(MESSAGE_BYTES));
        this.owner = owner;
        this.server = server;
        echoTimer = new EchoTimer(owner.context(), this, owner.settings().silence());
        throttle = new PutThrottle(owner.context().loop(), this::afterEcho);
    }

    protected abstract S newSession(RemoteChannel channel);

    protected abstract void receive(ByteBuf message);

    protected abstract void sendEcho();

    protected abstract void sendSearch(List<? extends SearchedName> names);

    protected final ClientContext context() {
        return owner.context();
    }

    public final Endpoint endpoint(Rights rights) {
        return new Endpoint(owner.protocol(), server, rights);
    }

    protected final InetSocketAddress server() {
        return server;
    }

    protected final @Nullable S session(int clientId) {
        return sessions.get(clientId);
    }

    final void connect() {
        echoTimer.start();
        connecting = context()
                .transport()
                .connect(
                        context().loop(),
                        server,
                        socket -> socket.pipeline().addLast(context().meter(), this));
        connecting.addListener(attempt -> {
            if (!attempt.isSuccess()) {
                Throwable cause = attempt.cause().getCause() == null
                        ? attempt.cause()
                        : attempt.cause().getCause();
                end(this + " cannot be reached (" + withoutSystemCall(Failure.describe(cause)) + ")");
            }
        });
    }

    /** Netty's native transport puts the call and its error number before the words that people need. */
    private static String withoutSystemCall(String message) {
        return message.replaceFirst("^\\w+\\(\\.\\.\\) failed[^:]*: ", "");
    }

    /** Opens a second connection to the server, which ends as soon as it has been greeted. */
    final ClientCircuit<?> probe() {
        ClientCircuit<?> second = owner.newCircuit(server);
        second.onlyProbing = true;
        second.connect();
        return second;
    }

    /** The greeting is over, and channels can be created. */
    protected final void becomeReady() {
        if (ended) {
            close();
        } else if (!ready) {
            ready = true;
            sessions.entries().forEach(ChannelSession::create);
            if (onlyProbing) {
                end("it is no longer needed");
            }
        }
    }

    /** The server can be asked for names. */
    protected final void becomeSearchable() {
        if (!searchable && !ended) {
            searchable = true;
            owner.opened(server);
        }
    }

    final boolean isReady() {
        return ready;
    }

    final boolean isSearchable() {
        return searchable;
    }

    final boolean hasOpened() {
        return connecting != null && connecting.isSuccess();
    }

    final boolean hasChannels() {
        return sessions.size() > 0;
    }

    final void start(ChannelSession session, ChannelOperation operation) {
        throttle.start(session, operation);
        if (++startedSinceFlush == PART_OF_BATCH) {
            startedSinceFlush = 0;
            flush();
        }
    }

    /** Gives up on the channels that the server had already left waiting at the last call. */
    final void dropUnopenedChannels() {
        for (S session : sessions.entries()) {
            if (session.channel.endpoint() == null) {
                if (session.overdue) {
                    session.dropped("did not open the channel");
                }
                session.overdue = true;
            }
        }
    }

    final ChannelSession open(RemoteChannel channel) {
        S session = newSession(channel);
        session.setClientId(sessions.add(session));
        if (ready) {
            session.create();
        }
        return session;
    }

    final void forget(ChannelSession session) {
        sessions.remove(session.clientId());
    }

    /** Asks the server, as a name server. What cannot be sent now is left to the next try. */
    final void search(List<? extends SearchedName> names) {
        echoTimer.searched();
        if (searchable && canSend()) {
            sendSearch(names);
        }
    }

    /**
     * Throws if the server, which has just sent something that needs an answer, has left more unread than the limit.
     * Otherwise it could fill the client's memory with those answers.
     */
    protected final void requireReader() {
        if (isCongested()) {
            throw new MalformedException("it asks for answers, and does not read them");
        }
    }

    /** Whether so much is waiting to be sent that nothing more should be. */
    final boolean isCongested() {
        return !canSend()
                && socket().bytesBeforeWritable() > context().settings().getLong(MemoryBudget.BUFFERED_BYTES);
    }

    /** The buffer to append one message to. All that one task of the loop appends is sent together. */
    public final ByteBuf buffer(int room) {
        countMessage();
        return space(room);
    }

    /** As {@link #buffer}, for a writer that may ask more than once for a message, and so must count them itself. */
    protected final ByteBuf space(int room) {
        flushSoon();
        return out(room);
    }

    protected final void countMessage() {
        context().meter().messageSent();
    }

    /** Runs an action once the server has handled all that was sent so far, which an echo proves. */
    public final void afterEcho(Runnable action) {
        nextEcho.add(action);
        flushSoon();
    }

    protected final void echoReceived() {
        List<Runnable> actions = echoesAwaited.poll();
        if (actions != null) {
            echoTimer.echoed();
            actions.forEach(Runnable::run);
        }
    }

    private void flushSoon() {
        if (!flushDue) {
            flushDue = true;
            context().execute(flushTask);
        }
    }

    private void flushNow() {
        if (!nextEcho.isEmpty() && !ended) {
            echoesAwaited.add(nextEcho);
            nextEcho = new ArrayList<>();
            sendEcho();
        }
        flushDue = false;
        startedSinceFlush = 0;
        flush();
    }

    @Override
    protected final void onMessage(ByteBuf message) {
        context().meter().messageReceived();
        receive(message);
    }

    @Override
    public final void channelReadComplete(ChannelHandlerContext context) {
        echoTimer.heard();
        super.channelReadComplete(context);
    }

    @Override
    protected final void onClose() {
        String fault = closeReason();
        end(fault == null ? this + " closed the connection" : this + " was dropped (" + Printable.of(fault) + ")");
    }

    /** Hangs up, and sends every channel back to searching. */
    protected final void end(String why) {
        if (ended || context().isClosed()) {
            return;
        }
        boolean waitsForGreeting =
                !ready && hasOpened() && !isClosed() && owner.closingCircuits().admit(this);
        ended = true;
        ready = false;
        searchable = false;
        echoTimer.stop();
        if (!waitsForGreeting && connecting != null && connecting.channel().isRegistered()) {
            close();
        }
        owner.forget(this, why);
        throttle.abort(why);
        sessions.entries().forEach(session -> session.channel.lost(why));
    }

    @Override
    public final String toString() {
        return endpoint(Rights.NONE).toString();
    }
}

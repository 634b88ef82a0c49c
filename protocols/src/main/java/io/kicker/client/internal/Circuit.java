package io.kicker.client.internal;

import io.kicker.channel.Rights;
import io.kicker.network.internal.Connection;
import io.kicker.network.internal.Framing;
import io.kicker.network.internal.MalformedException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The TCP connection to one server, with its channels. It watches that the server stays alive. */
public abstract class Circuit<S extends Session> extends Connection {
    /** The time-out is counted in beats, not read off the clock, so a client that was itself paused blames nobody. */
    private static final int BEATS_PER_TIMEOUT = 6;

    /** A pvAccess server hangs up on a client that only listens, however busy the circuit. */
    private static final int BEATS_PER_ECHO = 3;

    private static final int BEATS_TO_OPEN = 2;

    private final ProtocolClient owner;
    private final InetSocketAddress server;
    private final IdTable<S> sessions = new IdTable<>();
    private final ArrayDeque<List<Runnable>> echoesAwaited = new ArrayDeque<>();
    private final Runnable flushTask = this::flushNow;
    private List<Runnable> nextEcho = new ArrayList<>();
    private @Nullable ChannelFuture connecting;
    private @Nullable Future<?> heart;
    private @Nullable String fault;
    private boolean ready;
    private boolean ended;
    private boolean flushDue;
    private boolean searchedOn = true;

    private long beats;
    private int silentBeats;

    protected Circuit(ProtocolClient owner, InetSocketAddress server, Framing framing) {
        super(framing, owner.engine().limits().messageBytes());
        this.owner = owner;
        this.server = server;
    }

    protected abstract S newSession(RemoteChannel channel);

    protected abstract void receive(ByteBuf message);

    protected abstract void sendEcho();

    protected abstract void sendSearch(List<RemoteChannel> channels);

    protected final Engine engine() {
        return owner.engine();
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
        long beat = Math.max(1, owner.settings().silence().toNanos() / BEATS_PER_TIMEOUT);
        heart = engine().loop().scheduleWithFixedDelay(this::beat, beat, beat, TimeUnit.NANOSECONDS);
        connecting = engine().transport()
                .connect(engine().loop(), server, socket -> socket.pipeline().addLast(engine().meter(), this));
        connecting.addListener(attempt -> {
            if (!attempt.isSuccess()) {
                Throwable cause = attempt.cause().getCause() == null
                        ? attempt.cause()
                        : attempt.cause().getCause();
                end(this + " cannot be reached (" + Failure.describe(cause) + ")");
            }
        });
    }

    /** The greeting is over, and channels can be created. */
    protected final void becomeReady() {
        if (!ready) {
            ready = true;
            sessions.entries().forEach(Session::create);
        }
    }

    final boolean isReady() {
        return ready;
    }

    final Session open(RemoteChannel channel) {
        S session = newSession(channel);
        session.setClientId(sessions.add(session));
        if (ready) {
            session.create();
        }
        return session;
    }

    final void forget(Session session) {
        sessions.remove(session.clientId());
    }

    /** Asks the server, as a name server. What cannot be sent now is left to the next try. */
    final void search(List<RemoteChannel> channels) {
        searchedOn = true;
        if (ready && canSend()) {
            sendSearch(channels);
        }
    }

    /** Whether so much is waiting to be sent that nothing more should be. */
    final boolean isCongested() {
        return !canSend() && socket().bytesBeforeWritable() > engine().limits().bufferedBytes();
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
        engine().meter().messageSent();
    }

    /** Runs an action once the server has handled all that was sent so far, which an echo proves. */
    public final void afterEcho(Runnable action) {
        nextEcho.add(action);
        flushSoon();
    }

    protected final void echoReceived() {
        List<Runnable> actions = echoesAwaited.poll();
        if (actions != null) {
            actions.forEach(Runnable::run);
        }
    }

    private void flushSoon() {
        if (!flushDue) {
            flushDue = true;
            engine().execute(flushTask);
        }
    }

    private void flushNow() {
        if (!nextEcho.isEmpty() && !ended) {
            echoesAwaited.add(nextEcho);
            nextEcho = new ArrayList<>();
            sendEcho();
        }
        flushDue = false;
        flush();
    }

    @Override
    protected final void onMessage(ByteBuf message) {
        engine().meter().messageReceived();
        try {
            receive(message);
        } catch (MalformedException e) {
            fault = e.getMessage();
            throw e;
        }
    }

    @Override
    public final void channelReadComplete(ChannelHandlerContext context) {
        silentBeats = 0;
        super.channelReadComplete(context);
    }

    private void beat() {
        beats++;
        Duration limit = owner.settings().silence();
        if (sessions.isEmpty() && !searchedOn) {
            end("it is no longer needed");
        } else if (!ready && beats >= BEATS_TO_OPEN) {
            end(this + " did not let the client in");
        } else if (++silentBeats > BEATS_PER_TIMEOUT) {
            end(this + " was silent for " + Durations.text(limit));
        } else if (ready && (silentBeats == 2 || beats % BEATS_PER_ECHO == 0)) {
            afterEcho(() -> {});
        }
        searchedOn = false;
    }

    @Override
    protected final void onClose() {
        end(fault == null ? this + " closed the connection" : this + " broke the protocol (" + fault + ")");
    }

    /** Hangs up, and sends every channel back to searching. */
    protected final void end(String why) {
        if (ended || engine().isClosed()) {
            return;
        }
        ended = true;
        ready = false;
        if (heart != null) {
            heart.cancel(false);
        }
        if (connecting != null && connecting.channel().isRegistered()) {
            close();
        }
        owner.forget(server);
        sessions.entries().forEach(session -> session.channel.lost(why));
    }

    @Override
    public final String toString() {
        return endpoint(Rights.NONE).toString();
    }
}

package io.kicker.ca.internal.server;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.DbrDecoder;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.DbrType.Family;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.network.internal.MalformedException;
import io.kicker.network.internal.PendingRequests;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.netty.buffer.ByteBuf;
import java.util.ArrayDeque;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A circuit's reads and writes. Those that the channel finishes at once are answered at once, and allocate nothing.
 *
 * <p>A channel has one WRITE_NOTIFY in progress at a time. Other requests may overtake it, until a second one has to
 * wait; from then on that channel's requests wait in order, so a read sees every write that was sent before it.
 */
@SuppressWarnings("ReferenceEquality") // Channel.DONE is known by its identity
final class CaOperations {
    private final CaServerCircuit circuit;
    private final CaReplies replies;
    private final Sample scratch = new Sample();
    private final PendingRequests unfinished;

    /** The requests that wait for one channel's WRITE_NOTIFY. */
    static final class Backlog {
        private final ArrayDeque<Waiting> requests = new ArrayDeque<>(2);
        private boolean writing;
    }

    /** A request that has to wait, with its value if it is a write. */
    private record Waiting(
            CaHeader request, DbrType type, @Nullable Sample value) {}

    CaOperations(CaServerCircuit circuit, CaReplies replies) {
        this.circuit = circuit;
        this.replies = replies;
        unfinished = circuit.unfinished();
    }

    static DbrType typeOf(CaHeader request) {
        DbrType type = DbrType.of(request.dataType());
        if (type == null) {
            throw new MalformedException("there is no DBR type " + request.dataType());
        }
        return type;
    }

    void read(CaServerChannel target, CaHeader request) {
        DbrType type = typeOf(request);
        Backlog backlog = target.backlog;
        if (backlog == null || backlog.requests.isEmpty()) {
            startRead(target, request, type);
        } else {
            defer(backlog, new Waiting(request.copy(), type, null));
        }
    }

    void write(CaServerChannel target, CaHeader request, ByteBuf in) {
        DbrType type = typeOf(request);
        if (!DbrDecoder.fits(request, type)) {
            throw new MalformedException(request.count() + " elements of DBR type " + type.code() + " do not fit in "
                    + request.payloadSize() + " bytes");
        }
        if (request.count() == 1) {
            DbrDecoder.readScalar(in, request, type, scratch);
        } else {
            scratch.setArray(DbrDecoder.readArray(in, request, type));
        }
        Backlog backlog = target.backlog;
        if (backlog == null || (backlog.requests.isEmpty() && !(backlog.writing && notifies(request)))) {
            startWrite(target, request, type, scratch);
        } else {
            defer(backlog, new Waiting(request.copy(), type, new Sample().copyFrom(scratch)));
        }
        scratch.clear();
    }

    private void startRead(CaServerChannel target, CaHeader request, DbrType type) {
        if (!mayRead(target, request, type)) {
            return;
        }
        CompletionStage<Void> refreshed;
        try {
            refreshed = target.channel().refresh(Request.DEFAULT);
        } catch (RuntimeException | Error e) {
            replies.noValue(target, request, type, Eca.GETFAIL, target.explain(e));
            return;
        }
        if (refreshed == Channel.DONE) {
            finishRead(target, request, type);
        } else {
            finishReadLater(target, request.copy(), type, refreshed);
        }
    }

    private void finishReadLater(
            CaServerChannel target, CaHeader request, DbrType type, CompletionStage<Void> refreshed) {
        await(target, request, refreshed, failure -> {
            if (failure != null) {
                replies.noValue(target, request, type, Eca.GETFAIL, target.explain(failure));
            } else if (mayRead(target, request, type)) {
                finishRead(target, request, type);
            }
        });
    }

    private boolean mayRead(CaServerChannel target, CaHeader request, DbrType type) {
        boolean allowed = target.channel().rights().canRead();
        if (!allowed) {
            replies.noValue(target, request, type, Eca.NORDACCESS, Eca.describe(Eca.NORDACCESS));
        }
        return allowed;
    }

    private void finishRead(CaServerChannel target, CaHeader request, DbrType type) {
        try {
            target.channel().read(scratch);
        } catch (RuntimeException | Error e) {
            replies.noValue(target, request, type, Eca.GETFAIL, target.explain(e));
            return;
        }
        if (circuit.isShortOfMemory() && circuit.mustWait(CaReplies.sizeOf(target, request, type, scratch))) {
            finishReadInTurn(target, request.copy(), type);
        } else {
            replies.value(target, request, type, scratch);
        }
        scratch.clear();
    }

    private void finishReadInTurn(CaServerChannel target, CaHeader request, DbrType type) {
        unfinished.add(() -> {
            if (!target.isClosed() && mayRead(target, request, type)) {
                finishRead(target, request, type);
            }
        });
    }

    private void startWrite(CaServerChannel target, CaHeader request, DbrType type, Sample value) {
        Channel channel = target.channel();
        if (!channel.rights().canWrite()) {
            refuseWrite(target, request, Eca.NOWTACCESS, Eca.describe(Eca.NOWTACCESS));
            return;
        }
        if (request.count() > Math.max(1, target.capacity())) {
            refuseWrite(
                    target,
                    request,
                    Eca.BADCOUNT,
                    request.count() + " elements do not fit in its " + target.capacity());
            return;
        }
        CompletionStage<Void> written;
        try {
            written = type.code() < DbrType.PUT_ACKT.code()
                    ? channel.put(value, notifies(request) ? Request.BLOCKING : Request.DEFAULT)
                    : acknowledge(channel, type, value);
        } catch (RuntimeException | Error e) {
            finishWrite(target, request, e);
            return;
        }
        if (written == Channel.DONE) {
            finishWrite(target, request, null);
        } else {
            finishWriteLater(target, request.copy(), written);
        }
    }

    private static CompletionStage<Void> acknowledge(Channel channel, DbrType type, Sample value) {
        if (type.family() != Family.ACKNOWLEDGE) {
            throw new ChannelException("DBR type " + type.code() + " cannot be written");
        }

        int word = (int) Conversions.toInteger(value, ScalarType.USHORT);
        if (type.code() == DbrType.PUT_ACKS.code()) {
            channel.acknowledge(Severity.of(word));
        } else {
            channel.setTransientsNeedAcknowledging(word != 0);
        }
        return Channel.DONE;
    }

    private void finishWriteLater(CaServerChannel target, CaHeader request, CompletionStage<Void> written) {
        if (!notifies(request)) {
            await(target, request, written, failure -> finishWrite(target, request, failure));
            return;
        }
        Backlog existing = target.backlog;
        Backlog backlog = existing == null ? new Backlog() : existing;
        target.backlog = backlog;
        backlog.writing = true;
        await(target, request, written, failure -> {
            finishWrite(target, request, failure);
            backlog.writing = false;
            advance(target, backlog);
        });
    }

    private void finishWrite(CaServerChannel target, CaHeader request, @Nullable Throwable failure) {
        if (failure != null) {
            refuseWrite(target, request, Eca.PUTFAIL, target.explain(failure));
        } else if (notifies(request)) {
            circuit.pendingUpdates().drainBeforeReply();
            replies.repeat(CaCommand.WRITE_NOTIFY, request, Eca.NORMAL);
        }
    }

    private void refuseWrite(CaServerChannel target, CaHeader request, int status, String reason) {
        if (notifies(request)) {
            replies.repeat(CaCommand.WRITE_NOTIFY, request, status);
        } else {
            target.refuse(request, status, reason);
        }
    }

    private static boolean notifies(CaHeader request) {
        return request.command() == CaCommand.WRITE_NOTIFY;
    }

    /** Goes on with a request when the channel has done its part, unless the channel has been closed by then. */
    private void await(
            CaServerChannel target, CaHeader request, CompletionStage<Void> stage, Consumer<@Nullable Throwable> next) {
        hold(request);
        stage.whenComplete((done, failure) -> circuit.execute(() -> {
            unfinished.add(() -> {
                release(request);
                if (!target.isClosed()) {
                    next.accept(failure);
                }
            });
            unfinished.proceed();
        }));
    }

    private void defer(Backlog backlog, Waiting waiting) {
        hold(waiting.request());
        backlog.requests.add(waiting);
    }

    /** Starts the oldest waiting request if it may start, and leaves the next for {@link PendingRequests#proceed}. */
    private void advance(CaServerChannel target, Backlog backlog) {
        Waiting oldest = backlog.requests.peek();
        if (oldest == null) {
            if (!backlog.writing && target.backlog == backlog) {
                target.backlog = null;
            }
        } else if (!(backlog.writing && notifies(oldest.request()))) {
            backlog.requests.remove();
            release(oldest.request());
            if (oldest.value() == null) {
                startRead(target, oldest.request(), oldest.type());
            } else {
                startWrite(target, oldest.request(), oldest.type(), oldest.value());
            }
            unfinished.add(() -> advance(target, backlog));
        }
    }

    /** Drops the waiting requests of a channel that is being closed. */
    void abandon(CaServerChannel target) {
        Backlog backlog = target.backlog;
        if (backlog != null) {
            backlog.requests.forEach(waiting -> release(waiting.request()));
            backlog.requests.clear();
            circuit.execute(unfinished::proceed);
        }
    }

    private void hold(CaHeader request) {
        circuit.beginRequest();
        unfinished.hold(request.payloadSize());
    }

    private void release(CaHeader request) {
        circuit.endRequest();
        unfinished.release(request.payloadSize());
    }
}

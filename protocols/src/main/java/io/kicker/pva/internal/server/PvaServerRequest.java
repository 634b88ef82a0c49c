package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.network.internal.Footprint;
import io.kicker.network.internal.PendingRequests;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An operation in which each request gets one reply: get, put, put-get, process or call. While the channel finishes
 * each step at once, so does this, without allocating; otherwise it carries on when the step has ended.
 */
@SuppressWarnings("ReferenceEquality") // Channel.DONE is a sentinel
final class PvaServerRequest extends PvaOperation {
    private static final PvaStatus BUSY = PvaStatus.error("the last request of this operation has not finished");

    private final PvaOperations operations;
    private int subcommand;
    private int payloadBytes;

    /** Stands for the step being waited for. A step that ends and finds another here has been cancelled. */
    private @Nullable Object awaited;

    PvaServerRequest(
            PvaServerCircuit session,
            PvaServerChannel served,
            int command,
            int id,
            Request request,
            FieldSelection plan) {
        super(session, served, command, id, command == PvaCommand.PUT_GET ? blocking(request) : request, plan);
        operations = session.operations();
    }

    /** A put-get is for seeing what the put brought about. */
    private static Request blocking(Request request) {
        return request.flag("block", true) ? request.withOption("block", "true") : request;
    }

    @Override
    void execute(int requested, MessageReader in) {
        int size = in.remaining();
        // Decoded whatever happens next, because it may define types that later messages use.
        Sample sample = operations.sample();
        FieldSelection.Put put = isPut(requested) ? plan.readPut(in, sample) : null;
        Structure argument = command == PvaCommand.RPC ? in.readTypedStructure() : null;
        if (awaited != null) {
            operations.reply(command, id, requested, BUSY).end();
            return;
        }
        subcommand = requested;
        payloadBytes = size;
        count(put != null);
        try {
            operations.requireRoomToWork();
            if (put != null) {
                put(put, sample);
            } else if (argument != null) {
                call(argument);
            } else if (command == PvaCommand.PROCESS || isProcessingGet()) {
                requireWrite();
                afterWrite(channel.process());
            } else {
                get();
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private void count(boolean puts) {
        if (puts || command == PvaCommand.PROCESS) {
            session.traffic().writes++;
            served.writes++;
        } else if (command == PvaCommand.RPC) {
            session.traffic().calls++;
            served.reads++;
        } else {
            session.traffic().reads++;
            served.reads++;
        }
    }

    private boolean isPut(int requested) {
        return (command == PvaCommand.PUT || command == PvaCommand.PUT_GET)
                && (requested & (PvaCommand.Sub.GET | PvaCommand.Sub.GET_PUT)) == 0;
    }

    private boolean isProcessingGet() {
        return command == PvaCommand.GET && request.processing() == Request.Processing.ALWAYS;
    }

    private void put(FieldSelection.Put put, Sample value) {
        CompletionStage<Void> written;
        try {
            requireWrite();
            Optional<String> loss = put.hasValue() ? channel.wouldLose(value) : Optional.empty();
            loss = put.hasOthers() && loss.isEmpty() ? Optional.of("only its value can be written") : loss;
            if (loss.isPresent() && request.flag(PvaCommand.WHOLE, false)) {
                throw new ChannelException(loss.get() + "; nothing was written");
            }
            written = put.hasValue() ? channel.put(value, request) : putNothing();
            if (loss.isPresent()) {
                tell(PvaStatus.Kind.WARNING, "part of the put is ignored: " + loss.get());
            }
        } finally {
            value.clear();
        }
        afterWrite(written);
    }

    /** As in QSRV 2, only the value of a record can be written, but a put without it can still process. */
    private CompletionStage<Void> putNothing() {
        return switch (request.processing()) {
            case ALWAYS -> channel.process();
            case PASSIVE -> request.blocks() ? channel.process() : Channel.DONE;
            case NEVER -> Channel.DONE;
        };
    }

    private void afterWrite(CompletionStage<Void> written) {
        if (written == Channel.DONE) {
            written();
        } else {
            await(written, nothing -> written());
        }
    }

    private void written() {
        if (command == PvaCommand.GET || command == PvaCommand.PUT_GET) {
            get();
        } else {
            session.pendingUpdates().drainBeforeReply();
            session.writer().success(command, id, subcommand);
            closeIfAsked();
        }
    }

    private void get() {
        requireRead();
        CompletionStage<Void> refreshed = channel.refresh(request);
        if (refreshed == Channel.DONE) {
            sendValue();
        } else {
            await(refreshed, nothing -> sendValue());
        }
    }

    private void sendValue() {
        Sample sample = operations.sample();
        channel.read(sample);
        if (session.isShortOfMemory() && session.mustWait(Footprint.of(sample))) {
            sample.clear();
            await(Channel.DONE, nothing -> {
                requireRead();
                sendValue();
            });
            return;
        }
        MessageWriter out = reply(PvaStatus.OK);
        plan.writeAll(out, sample, channel);
        sample.clear();
        finish(out);
    }

    private void call(Structure argument) {
        requireRead();
        await(channel.call(argument), result -> finish(reply(PvaStatus.OK).writeTypedStructure(result)));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the outcome is handled in the callback
    private <T> void await(CompletionStage<T> step, Consumer<T> next) {
        var token = new Object();
        int held = payloadBytes;
        PendingRequests unfinished = session.unfinished();
        step.whenComplete((result, failure) -> session.execute(() -> {
            Runnable rest = () -> {
                operations.addUnfinished(-1);
                unfinished.release(held);
                if (awaited == token) {
                    awaited = null;
                    resume(next, result, failure);
                }
            };
            // A call's result takes memory already. It is sent at once, so that the server's budget counts it.
            if (command == PvaCommand.RPC) {
                rest.run();
            } else {
                unfinished.add(rest);
            }
            unfinished.proceed();
        }));
        unfinished.hold(held);
        awaited = token;
        operations.addUnfinished(1);
    }

    private <T> void resume(Consumer<T> next, T result, @Nullable Throwable failure) {
        try {
            if (failure == null) {
                next.accept(result);
            } else {
                fail(failure);
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private void requireRead() {
        if (!channel.rights().canRead()) {
            throw new ChannelException("no read access");
        }
    }

    private void requireWrite() {
        if (!channel.rights().canWrite()) {
            throw new ChannelException("no write access");
        }
    }

    private MessageWriter reply(PvaStatus status) {
        return operations.reply(command, id, subcommand, status);
    }

    private void fail(Throwable cause) {
        finish(reply(PvaFailures.statusOf(cause)));
    }

    private void finish(MessageWriter reply) {
        reply.end();
        closeIfAsked();
    }

    private void closeIfAsked() {
        if ((subcommand & PvaCommand.Sub.DESTROY) != 0) {
            operations.close(this);
        }
    }

    @Override
    void cancel() {
        awaited = null;
    }
}

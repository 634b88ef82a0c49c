package io.kicker.client.internal;

import io.kicker.channel.Failure;
import io.netty.util.concurrent.Future;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One action on many channels, under one deadline. */
final class BatchOperation implements ChannelOperation.Receiver {
    private final CompletableFuture<Object[]> done = new CompletableFuture<>();
    private final ChannelSet channelSet;
    private final RemoteChannel[] channels;
    private final OperationKind action;
    private final OperationOptions parameters;
    private final Object @Nullable [] arguments;
    private final ChannelOperation[] operations;
    private final Object[] outcomes;
    private int remaining;
    private @Nullable Future<?> deadline;

    BatchOperation(
            ChannelSet channelSet,
            RemoteChannel[] channels,
            OperationKind action,
            OperationOptions parameters,
            Object @Nullable [] arguments) {
        this.channelSet = channelSet;
        this.channels = channels;
        this.action = action;
        this.parameters = parameters;
        this.arguments = arguments;
        operations = new ChannelOperation[channels.length];
        outcomes = new Object[channels.length];
    }

    /** Completed on the event loop, and never exceptionally. */
    CompletableFuture<Object[]> done() {
        return done;
    }

    void start(ClientContext context) {
        remaining = operations.length + 1;
        for (int i = 0; i < operations.length; i++) {
            Object argument = arguments == null ? ChannelOperation.DONE : arguments[i];
            operations[i] = new ChannelOperation(channels[i], action, parameters, argument, this, i);
            channels[i].start(operations[i]);
        }
        countDown();
        if (remaining > 0) {
            deadline = context.loop()
                    .schedule(() -> abandon(null), parameters.timeout().toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    /** Fails a job that never started. Any thread may call this. */
    void refuse() {
        Arrays.fill(outcomes, Failure.CLOSED);
        done.complete(outcomes);
    }

    void abandon(@Nullable Failure reason) {
        // Last first, so that withdrawing one operation does not send a doomed one that is queued behind it.
        for (int i = operations.length - 1; i >= 0; i--) {
            operations[i].abandon(reason);
        }
    }

    @Override
    public void accept(int index, Object outcome) {
        outcomes[index] = outcome;
        countDown();
    }

    private void countDown() {
        if (--remaining == 0) {
            if (deadline != null) {
                deadline.cancel(false);
            }
            channelSet.finished(this);
            done.complete(outcomes);
        }
    }
}

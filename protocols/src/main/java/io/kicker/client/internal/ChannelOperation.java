package io.kicker.client.internal;

import io.kicker.channel.Failure;
import io.kicker.channel.shared.Reading;
import io.kicker.pvdata.Request;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One action on one channel. Its outcome is a {@link Reading}, a {@link ChannelType}, {@link #DONE} or a {@link Failure}. */
public final class ChannelOperation {
    /** The outcome of a success that has no value. */
    public static final Object DONE = new Object();

    private final RemoteChannel channel;
    private final OperationKind action;
    private final OperationOptions parameters;
    private final Object argument;
    private final Receiver receiver;
    private final int index;
    private @Nullable ChannelOperation step;
    private PutThrottle.@Nullable Cohort cohort;
    private boolean finished;
    private int wireId;

    /** Takes the outcomes of operations, each under the number it gave them. */
    interface Receiver {
        void accept(int index, Object outcome);
    }

    ChannelOperation(
            RemoteChannel channel,
            OperationKind action,
            OperationOptions parameters,
            Object argument,
            Receiver receiver,
            int index) {
        this.channel = channel;
        this.action = action;
        this.parameters = parameters;
        this.argument = argument;
        this.receiver = receiver;
        this.index = index;
    }

    public RemoteChannel channel() {
        return channel;
    }

    public OperationKind action() {
        return action;
    }

    public OperationOptions parameters() {
        return parameters;
    }

    /** The value of a put, or the argument of a call. */
    public Object argument() {
        return argument;
    }

    /** The number that the session sent it under. */
    public int wireId() {
        return wireId;
    }

    public void setWireId(int id) {
        wireId = id;
    }

    /** Gives the outcome. Only the first counts. */
    public void finish(Object outcome) {
        if (!finished) {
            finished = true;
            if (cohort != null) {
                cohort.answered();
            }
            receiver.accept(index, outcome);
        }
    }

    boolean isFinished() {
        return finished;
    }

    void join(PutThrottle.Cohort paced) {
        cohort = paced;
    }

    /** Does with plain puts and gets what the server has no message for. */
    public void emulate() {
        Consumer<Object> next = action == OperationKind.PROCESS
                ? this::finish
                : done -> run(channel, OperationKind.GET, parameters, DONE, this::finish);
        if (action == OperationKind.PUT_GET) {
            Request blocking = parameters.request().withOption("block", "true");
            run(channel, OperationKind.PUT, parameters.with(blocking), argument, next);
        } else {
            var options = new OperationOptions(Request.BLOCKING, parameters.timeout(), false, true);
            run(channel.processField(), OperationKind.PUT, options, 1, next);
        }
    }

    private void run(
            RemoteChannel on, OperationKind what, OperationOptions how, Object value, Consumer<Object> onSuccess) {
        Receiver then = (unused, outcome) -> {
            if (outcome instanceof Failure failure) {
                finish(on == channel ? failure : viaProcessField(failure));
            } else {
                onSuccess.accept(outcome);
            }
        };
        step = new ChannelOperation(on, what, how, value, then, 0);
        on.start(step);
    }

    private Failure viaProcessField(Failure failure) {
        return new Failure(failure.kind(), "writing " + channel.processField().name() + ": " + failure.text());
    }

    /** Gives up, for the stated reason or else because time ran out. */
    void abandon(@Nullable Failure reason) {
        if (step != null) {
            step.abandon(reason);
        } else if (!finished) {
            Failure failure = reason == null ? channel.explainTimeout(this) : reason;
            channel.withdraw(this);
            finish(failure);
        }
    }
}

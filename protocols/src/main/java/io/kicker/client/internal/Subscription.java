package io.kicker.client.internal;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A standing interest in a channel's values, or only in its state. It outlives connections. */
public final class Subscription {
    private final RemoteChannel channel;
    private final @Nullable OperationOptions parameters;
    private final ListenerQueue mailbox;

    Subscription(
            ClientContext engine, RemoteChannel channel, @Nullable OperationOptions parameters, ListenerQueue mailbox) {
        this.channel = channel;
        this.parameters = parameters;
        this.mailbox = mailbox;
        if (parameters != null && parameters.request().flag("pipeline", false)) {
            var told = new AtomicBoolean();
            mailbox.onRoom(() -> {
                if (!told.getAndSet(true)) {
                    engine.execute(() -> {
                        told.set(false);
                        channel.drained(this);
                    });
                }
            });
        }
    }

    RemoteChannel channel() {
        return channel;
    }

    boolean wantsValues() {
        return parameters != null;
    }

    public OperationOptions parameters() {
        return Objects.requireNonNull(parameters);
    }

    public ListenerQueue mailbox() {
        return mailbox;
    }
}

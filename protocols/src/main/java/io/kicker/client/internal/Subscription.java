package io.kicker.client.internal;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A standing interest in a channel's values, or only in its state. It outlives connections. */
public final class Subscription {
    private final RemoteChannel channel;
    private final @Nullable OperationOptions parameters;
    private final ListenerQueue listenerQueue;

    /** Null while the channel is not connected. */
    private @Nullable SessionMonitor monitor;

    /** A protocol's side of a subscription, which lasts for one connection. */
    public interface SessionMonitor {
        /** Tells the server to end it. */
        void cancel();

        /** Lets go of it, since its channel is gone. */
        void forget();

        /** Hears that a pipelined subscription's listener has made room. */
        default void acknowledge() {}

        /** Whether the server has refused or ended it. */
        default boolean hasEnded() {
            return false;
        }
    }

    Subscription(
            ClientContext context,
            RemoteChannel channel,
            @Nullable OperationOptions parameters,
            ListenerQueue listenerQueue) {
        this.channel = channel;
        this.parameters = parameters;
        this.listenerQueue = listenerQueue;
        if (parameters != null && parameters.request().flag("pipeline", false)) {
            var told = new AtomicBoolean();
            listenerQueue.onRoom(() -> {
                if (!told.getAndSet(true)) {
                    context.execute(() -> {
                        told.set(false);
                        if (monitor != null) {
                            monitor.acknowledge();
                        }
                    });
                }
            });
        }
    }

    /** Has the server send values, unless it does so already. */
    void start(ChannelSession session) {
        if (wantsValues() && (monitor == null || monitor.hasEnded())) {
            monitor = session.subscribe(this);
        }
    }

    void stop(Consumer<SessionMonitor> how) {
        if (monitor != null) {
            how.accept(monitor);
            monitor = null;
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

    public ListenerQueue listenerQueue() {
        return listenerQueue;
    }
}

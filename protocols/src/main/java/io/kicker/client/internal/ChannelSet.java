package io.kicker.client.internal;

import io.kicker.channel.Failure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One user's hold on some channels, with all that runs on them for that user. Its public methods may be called from
 * any thread, and each is one hop to the event loop.
 */
public final class ChannelSet {
    private final ClientContext context;
    private final RemoteChannel[] channels;
    private final Set<BatchOperation> jobs = new HashSet<>();
    private final Set<Subscriptions> groups = new HashSet<>();
    private volatile boolean closing;
    private boolean once;
    private boolean closed;

    ChannelSet(ClientContext context, RemoteChannel[] channels) {
        this.context = context;
        this.channels = channels;
    }

    RemoteChannel channel(int index) {
        return channels[index];
    }

    /** Null unless the channel is connected. */
    public @Nullable Endpoint endpoint(int index) {
        return isClosed() ? null : channels[index].endpoint();
    }

    public boolean isClosed() {
        return closing || context.isClosed();
    }

    /** Starts to connect, without waiting. */
    public void open() {
        context.execute(() -> {
            if (enter()) {
                for (RemoteChannel channel : channels) {
                    channel.open();
                }
            }
        });
    }

    /**
     * Runs an action on every channel.
     *
     * @param arguments one for each channel, if the action takes any
     * @param last whether to close this set afterwards
     * @return each channel's outcome; it is completed on the event loop, so users must not see it
     */
    public CompletableFuture<Object[]> run(
            OperationKind action, OperationOptions parameters, Object @Nullable [] arguments, boolean last) {
        return run(channels, action, parameters, arguments, last);
    }

    /** The same on channels that other sets hold. Closing this set still ends the operation. */
    CompletableFuture<Object[]> run(
            RemoteChannel[] targets,
            OperationKind action,
            OperationOptions parameters,
            Object @Nullable [] arguments,
            boolean last) {
        var job = new BatchOperation(this, targets, action, parameters, arguments);
        boolean accepted = context.execute(() -> {
            if (enter()) {
                once = last;
                jobs.add(job);
                job.start(context);
            } else {
                job.refuse();
            }
        });
        if (!accepted) {
            job.refuse();
        }
        return job.done();
    }

    /** Subscribes to every channel, each into its own queue. Null parameters ask only for changes of state. */
    public Subscriptions subscribe(@Nullable OperationOptions parameters, List<ListenerQueue> queues) {
        var group = new Subscriptions(queues);
        context.execute(() -> {
            if (enter()) {
                groups.add(group);
                for (int i = 0; i < channels.length; i++) {
                    var subscription = new Subscription(context, channels[i], parameters, queues.get(i));
                    group.subscriptions.add(subscription);
                    channels[i].add(subscription);
                }
            }
        });
        return group;
    }

    public void close() {
        closing = true;
        context.execute(this::end);
    }

    private boolean enter() {
        return !closed && context.register(this);
    }

    void finished(BatchOperation job) {
        jobs.remove(job);
        if (once) {
            end();
        }
    }

    void end() {
        if (closed) {
            return;
        }
        closed = true;
        closing = true;
        List.copyOf(jobs).forEach(job -> job.abandon(Failure.CLOSED));
        List.copyOf(groups).forEach(Subscriptions::end);
        context.unregister(this);
        for (RemoteChannel channel : channels) {
            context.release(channel);
        }
    }

    /** The subscriptions that one call made. */
    public final class Subscriptions {
        private final List<ListenerQueue> queues;
        private final List<Subscription> subscriptions = new ArrayList<>();

        private Subscriptions(List<ListenerQueue> queues) {
            this.queues = queues;
            queues.forEach(listenerQueue -> listenerQueue.deliverWhile(() -> !isClosed()));
        }

        public void close() {
            queues.forEach(ListenerQueue::close);
            context.execute(this::end);
        }

        private void end() {
            groups.remove(this);
            queues.forEach(ListenerQueue::close);
            subscriptions.forEach(subscription -> subscription.channel().remove(subscription));
            subscriptions.clear();
        }
    }
}

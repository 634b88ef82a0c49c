package io.kicker.client;

import io.kicker.channel.Failure;
import io.kicker.channel.shared.Reading;
import io.kicker.client.internal.ChannelSet;
import io.kicker.client.internal.ClientContext;
import io.kicker.client.internal.Endpoint;
import io.kicker.client.internal.ListenerQueue;
import io.kicker.client.internal.OperationKind;
import io.kicker.pvdata.internal.Assignment;
import java.time.Duration;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns operations' outcomes into what users see, for {@link Pv} and {@link Batch}.
 *
 * @param once whether the channel set is closed with the first operation
 */
record Handle(ClientContext context, ChannelSet channelSet, List<String> names, Duration timeout, boolean once) {
    /** Blocks. The event loop wakes the caller directly, with no callback thread between them. */
    List<Result> await(OperationKind action, Options options, @Nullable List<?> arguments) {
        try {
            return new Results(action, names, start(action, options, arguments).get());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            var outcomes = new Object[names.size()];
            Arrays.fill(outcomes, new Failure(Failure.Kind.CLOSED, "interrupted while waiting for the answer"));
            return new Results(action, names, outcomes);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    <T> CompletableFuture<T> async(
            OperationKind action, Options options, @Nullable List<?> arguments, Function<List<Result>, T> view) {
        return start(action, options, arguments)
                .thenApplyAsync(outcomes -> view.apply(new Results(action, names, outcomes)), context.callbacks());
    }

    private CompletableFuture<Object[]> start(OperationKind action, Options options, @Nullable List<?> arguments) {
        try {
            return channelSet.run(
                    action, options.parameters(timeout), arguments == null ? null : snapshot(arguments), once);
        } catch (RuntimeException e) {
            if (once) {
                channelSet.close();
            }
            throw e;
        }
    }

    private Object[] snapshot(List<?> arguments) {
        Object[] copies = arguments.toArray(new Object[0]);
        if (copies.length != names.size()) {
            throw new IllegalArgumentException(copies.length + " values were given for " + names.size() + " PVs");
        }
        for (int i = 0; i < copies.length; i++) {
            copies[i] = Assignment.snapshot(Objects.requireNonNull(copies[i], "a value to write is null"));
        }
        return copies;
    }

    Monitor monitor(Options options, IntFunction<? extends Listener> listeners) {
        var queues = new ArrayList<ListenerQueue>(names.size());
        int queueSize = options.parameters(timeout).queueSize();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            Listener listener = Objects.requireNonNull(listeners.apply(i));
            queues.add(new ListenerQueue(
                    name, queueSize, context.settings(), context.callbacks(), entry -> deliver(name, entry, listener)));
        }
        requireOpen();
        ChannelSet.Subscriptions group = channelSet.subscribe(options.parameters(timeout), queues);
        return once ? channelSet::close : group::close;
    }

    private static void deliver(String name, Object entry, Listener listener) {
        if (entry instanceof Reading reading) {
            listener.update(new Value(name, reading));
        } else if (entry instanceof Failure failure) {
            listener.failed(new ClientException("monitor", name, failure));
        } else {
            listener.disconnected();
        }
    }

    /** Watches the state of the only PV. */
    Monitor watch(Runnable listener) {
        requireOpen();
        var listenerQueue =
                new ListenerQueue(names.get(0), 1, context.settings(), context.callbacks(), notice -> listener.run());
        return channelSet.subscribe(null, List.of(listenerQueue))::close;
    }

    private void requireOpen() {
        if (channelSet.isClosed()) {
            throw new ClientException(
                    "monitor", names.size() == 1 ? names.get(0) : names.size() + " PVs", Failure.CLOSED);
        }
    }

    Optional<Connection> connection(int index) {
        Endpoint endpoint = channelSet.endpoint(index);
        return endpoint == null ? Optional.empty() : Optional.of(Connection.of(endpoint));
    }

    private static final class Results extends AbstractList<Result> implements RandomAccess {
        private final String verb;
        private final List<String> names;
        private final Object[] outcomes;

        Results(OperationKind action, List<String> names, Object[] outcomes) {
            this.names = names;
            this.outcomes = outcomes;
            verb = switch (action) {
                case CONNECT -> "connect to";
                case INFO -> "describe";
                case GET -> "get";
                case PUT, PUT_GET -> "put";
                case PROCESS, PROCESS_GET -> "process";
                case CALL -> "call";
            };
        }

        @Override
        public Result get(int index) {
            return new Result(verb, names.get(index), outcomes[index]);
        }

        @Override
        public int size() {
            return outcomes.length;
        }
    }
}

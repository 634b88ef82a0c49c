package io.kicker.client;

import io.kicker.client.internal.OperationKind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * A handle on many PVs, which stay connected until it is closed. Any thread may use it.
 *
 * <p>An operation goes to all of them at once, under one deadline. It gives a {@link Result} for each, in the order
 * of the names, and does not itself fail when some do. Missing PVs make it last until the deadline, unless it is
 * {@link Options#withConnectedOnly}.
 */
public final class Batch implements AutoCloseable {
    private final Handle handle;

    Batch(Handle handle) {
        this.handle = handle;
    }

    public List<String> names() {
        return handle.names();
    }

    /** One PV's protocol, server and rights at this moment; empty if it is not connected. */
    public Optional<Connection> connection(int index) {
        return handle.connection(index);
    }

    /** Waits until all are connected. */
    public List<Result> connect() {
        return handle.await(OperationKind.CONNECT, Options.DEFAULT, null);
    }

    public CompletableFuture<List<Result>> connectAsync(Options options) {
        return handle.async(OperationKind.CONNECT, options, null, Function.identity());
    }

    public List<Result> get() {
        return get(Options.DEFAULT);
    }

    public List<Result> get(Options options) {
        return handle.await(OperationKind.GET, options, null);
    }

    public CompletableFuture<List<Result>> getAsync(Options options) {
        return handle.async(OperationKind.GET, options, null, Function.identity());
    }

    /**
     * Writes one value to each PV.
     *
     * @throws IllegalArgumentException if there are more or fewer values than PVs
     */
    public List<Result> put(List<?> values) {
        return put(values, Options.DEFAULT);
    }

    public List<Result> put(List<?> values, Options options) {
        return handle.await(OperationKind.PUT, options, values);
    }

    public CompletableFuture<List<Result>> putAsync(List<?> values, Options options) {
        return handle.async(OperationKind.PUT, options, values, Function.identity());
    }

    /** Processes each record and reads the result, as {@link Pv#processGet} does. */
    public List<Result> processGet(Options options) {
        return handle.await(OperationKind.PROCESS_GET, options, null);
    }

    public CompletableFuture<List<Result>> processGetAsync(Options options) {
        return handle.async(OperationKind.PROCESS_GET, options, null, Function.identity());
    }

    /**
     * Subscribes to all, without waiting for their connections.
     *
     * @param listeners gives the listener for each position; those of different PVs may run at the same time
     */
    public Monitor monitor(Options options, IntFunction<? extends Listener> listeners) {
        return handle.monitor(options, listeners);
    }

    /** Ends this handle's monitors and fails its unfinished operations. */
    @Override
    public void close() {
        handle.channelSet().close();
    }
}

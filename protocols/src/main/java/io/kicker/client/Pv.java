package io.kicker.client;

import io.kicker.client.internal.ChannelName;
import io.kicker.client.internal.ChannelType;
import io.kicker.client.internal.OperationKind;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Structure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A handle on one PV, which stays connected, and reconnects by itself, until it is closed. Any thread may use it.
 *
 * <p>Each operation waits for the connection, and fails with a {@link ClientException}. Its {@code Async} form
 * returns at once; the future is completed on a callback thread, so what is chained to it may block.
 */
public final class Pv implements AutoCloseable {
    private final Handle handle;

    Pv(Handle handle) {
        this.handle = handle;
    }

    /** The name, as it was given. */
    public String name() {
        return handle.names().get(0);
    }

    public boolean isConnected() {
        return handle.channelSet().endpoint(0) != null;
    }

    /** The protocol, server and rights at this moment; empty if it is not connected. */
    public Optional<Connection> connection() {
        return handle.connection(0);
    }

    /**
     * Calls the listener if the PV is connected now, and after it connects, disconnects or changes its rights. Changes
     * in quick succession may be reported as one.
     */
    public Monitor onStateChange(Consumer<Pv> listener) {
        return handle.watch(() -> listener.accept(this));
    }

    /** Waits until it is connected. */
    public void connect() {
        await(OperationKind.CONNECT, Options.DEFAULT, null).check();
    }

    public CompletableFuture<Void> connectAsync(Options options) {
        return completion(OperationKind.CONNECT, options, null);
    }

    public Info info() {
        return infoOf(await(OperationKind.INFO, Options.DEFAULT, null));
    }

    public CompletableFuture<Info> infoAsync(Options options) {
        return handle.async(OperationKind.INFO, options, null, results -> infoOf(results.get(0)));
    }

    public Value get() {
        return get(Options.DEFAULT);
    }

    public Value get(Options options) {
        return await(OperationKind.GET, options, null).value();
    }

    public CompletableFuture<Value> getAsync(Options options) {
        return value(OperationKind.GET, options, null);
    }

    /** Writes a value, of any kind that {@link Client#put(String, Object)} takes. */
    public void put(Object value) {
        put(value, Options.DEFAULT);
    }

    public void put(Object value, Options options) {
        await(OperationKind.PUT, options, List.of(value)).check();
    }

    public CompletableFuture<Void> putAsync(Object value, Options options) {
        return completion(OperationKind.PUT, options, List.of(value));
    }

    /** Writes a value, waits for the processing that this starts, and reads the PV. */
    public Value putGet(Object value) {
        return await(OperationKind.PUT_GET, Options.DEFAULT, List.of(value)).value();
    }

    public CompletableFuture<Value> putGetAsync(Object value, Options options) {
        return value(OperationKind.PUT_GET, options, List.of(value));
    }

    /** Processes the record, and waits until that has ended. */
    public void process() {
        await(OperationKind.PROCESS, Options.DEFAULT, null).check();
    }

    public CompletableFuture<Void> processAsync(Options options) {
        return completion(OperationKind.PROCESS, options, null);
    }

    /** Processes the record and reads the result: in one round trip if the server can, and otherwise in two. */
    public Value processGet() {
        return await(OperationKind.PROCESS_GET, Options.DEFAULT, null).value();
    }

    public CompletableFuture<Value> processGetAsync(Options options) {
        return value(OperationKind.PROCESS_GET, options, null);
    }

    /** A remote procedure call with named arguments, which are sent as the query of an NTURI. */
    public Structure call(Map<String, ?> arguments) {
        return call(uri(arguments));
    }

    /** A remote procedure call with any structure as its argument. */
    public Structure call(Structure argument) {
        return await(OperationKind.CALL, Options.DEFAULT, List.of(argument))
                .value()
                .structure();
    }

    public CompletableFuture<Structure> callAsync(Map<String, ?> arguments, Options options) {
        return callAsync(uri(arguments), options);
    }

    public CompletableFuture<Structure> callAsync(Structure argument, Options options) {
        return handle.async(
                OperationKind.CALL,
                options,
                List.of(argument),
                results -> results.get(0).value().structure());
    }

    /** Subscribes, without waiting for the connection. */
    public Monitor monitor(Listener listener) {
        return monitor(Options.DEFAULT, listener);
    }

    public Monitor monitor(Options options, Listener listener) {
        return handle.monitor(options, index -> listener);
    }

    /** Ends this handle's monitors and fails its unfinished operations. Other handles on the PV are not affected. */
    @Override
    public void close() {
        handle.channelSet().close();
    }

    @Override
    public String toString() {
        return name();
    }

    private Structure uri(Map<String, ?> arguments) {
        return NormativeTypes.uriOf(ChannelName.parse(name()).name(), arguments);
    }

    private Result await(OperationKind action, Options options, @Nullable List<?> argument) {
        return handle.await(action, options, argument).get(0);
    }

    private CompletableFuture<Value> value(OperationKind action, Options options, @Nullable List<?> argument) {
        return handle.async(action, options, argument, results -> results.get(0).value());
    }

    private CompletableFuture<Void> completion(OperationKind action, Options options, @Nullable List<?> argument) {
        return handle.async(action, options, argument, results -> results.get(0))
                .thenAccept(Result::check);
    }

    private static Info infoOf(Result result) {
        var shape = (ChannelType) result.outcome();
        OptionalInt capacity = shape.capacity() > 0 ? OptionalInt.of(shape.capacity()) : OptionalInt.empty();
        return new Info(result.name(), Connection.of(shape.endpoint()), shape.type(), capacity);
    }
}

package io.kicker.client.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Failure;
import io.kicker.channel.Source;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.internal.Assignment;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A client as a source of channels. A batch operation is one task of the client's event loop. */
public final class ClientSource implements Source {
    private final ClientContext context;

    /** It holds no channel, and only has batch operations end when the client is closed. */
    private final ChannelSet batches;

    public ClientSource(ClientContext context) {
        this.context = context;
        batches = context.acquireAll(List.of());
    }

    @Override
    public boolean has(String name) {
        return false;
    }

    @Override
    public Collection<String> names() {
        return List.of();
    }

    @Override
    public Channel open(String name, Caller caller, Channel.Listener listener) {
        return new ClientChannel(context, ChannelName.parse(name), listener);
    }

    @Override
    public CompletableFuture<Map<Integer, Failure>> connectAll(List<Channel> channels, Duration timeout) {
        return run(channels, OperationKind.INFO, new OperationOptions(Request.DEFAULT, timeout, false, true), null);
    }

    @Override
    public CompletableFuture<Map<Integer, Failure>> refreshAll(
            List<Channel> channels, Request request, Duration timeout) {
        return run(channels, OperationKind.GET, ClientChannel.options(request, timeout), null);
    }

    @Override
    public CompletableFuture<Map<Integer, Failure>> assignAll(
            List<Channel> channels, List<?> values, Request request, Duration timeout) {
        Object[] copies = values.stream().map(Assignment::snapshot).toArray();
        return run(channels, OperationKind.PUT, ClientChannel.options(request, timeout), copies);
    }

    private CompletableFuture<Map<Integer, Failure>> run(
            List<Channel> channels, OperationKind action, OperationOptions options, Object @Nullable [] arguments) {
        if (channels.isEmpty()) {
            return CompletableFuture.completedFuture(Map.of());
        }
        ClientChannel[] own = channels.toArray(ClientChannel[]::new);
        var targets = new RemoteChannel[own.length];
        Arrays.setAll(targets, i -> own[i].remote());
        return batches.run(targets, action, options, arguments, false)
                .thenApplyAsync(outcomes -> collect(own, action, outcomes), context.callbacks());
    }

    private static Map<Integer, Failure> collect(ClientChannel[] channels, OperationKind action, Object[] outcomes) {
        Map<Integer, Failure> failures = new HashMap<>();
        for (int i = 0; i < outcomes.length; i++) {
            channels[i].keep(action, outcomes[i]);
            if (outcomes[i] instanceof Failure failure) {
                failures.put(i, failure);
            }
        }
        return failures;
    }
}

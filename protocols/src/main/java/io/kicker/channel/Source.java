package io.kicker.channel;

import io.kicker.pvdata.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Whatever has channels: an IOC, a service, or a client. Its methods are called on network threads, so they must not
 * block.
 *
 * <p>The batch operations take channels that this source opened, check their rights, and work on all of them under one
 * deadline. Their result never fails: it has the {@link Failure} of each channel that did, by its position.
 */
public interface Source {
    /** Whether a search for this name is to be answered. */
    boolean has(String name);

    /**
     * The same, for a source whose channels are not all served over every protocol. Channel Access cannot serve a
     * service, or a structure with no plain {@code value}, and a client that is answered and then refused keeps trying.
     */
    default boolean has(String name, Protocol protocol) {
        return has(name);
    }

    /**
     * Opens a channel with the caller's rights. Whoever opens a channel closes it.
     *
     * @return null if this source has no such channel
     */
    @Nullable
    Channel open(String name, Caller caller, Channel.Listener listener);

    /** The names to list, for {@code pvlist}. */
    Collection<String> names();

    /** A number that grows whenever a channel is added or removed, so that beacons can tell clients to search again. */
    default long revision() {
        return 0;
    }

    /** Waits until channels are connected and {@linkplain Channel#describe described}. */
    default CompletableFuture<Map<Integer, Failure>> connectAll(List<Channel> channels, Duration timeout) {
        return CompletableFuture.completedFuture(Map.of());
    }

    /** {@linkplain Channel#refresh Refreshes} channels, so that they can be read. */
    default CompletableFuture<Map<Integer, Failure>> refreshAll(
            List<Channel> channels, Request request, Duration timeout) {
        return runAll(channels, false, timeout, i -> channels.get(i).refresh(request));
    }

    /** {@linkplain Channel#assign Assigns} one value to each channel, in order. */
    default CompletableFuture<Map<Integer, Failure>> assignAll(
            List<Channel> channels, List<?> values, Request request, Duration timeout) {
        return runAll(channels, true, timeout, i -> channels.get(i).assign(values.get(i), request));
    }

    @SuppressWarnings("ReferenceEquality") // Channel.DONE is known by its identity
    private static CompletableFuture<Map<Integer, Failure>> runAll(
            List<Channel> channels, boolean writes, Duration timeout, IntFunction<CompletionStage<Void>> operation) {
        Map<Integer, Failure> failures = new ConcurrentHashMap<>();
        var unfinished = new ArrayList<CompletableFuture<?>>();
        for (int i = 0; i < channels.size(); i++) {
            int index = i;
            try {
                Rights rights = channels.get(i).rights();
                if (writes ? !rights.canWrite() : !rights.canRead()) {
                    failures.put(i, new Failure(Failure.Kind.DENIED, writes ? "no write access" : "no read access"));
                    continue;
                }
                CompletionStage<Void> stage = operation.apply(i);
                if (stage != Channel.DONE) {
                    // It counts as late until it has ended.
                    failures.put(i, new Failure(Failure.Kind.TIMEOUT, "not finished in time"));
                    unfinished.add(stage.handle((done, thrown) ->
                                    thrown == null ? failures.remove(index) : failures.put(index, Failure.of(thrown)))
                            .toCompletableFuture());
                }
            } catch (ChannelException | IllegalArgumentException e) {
                failures.put(i, Failure.of(e));
            }
        }
        return CompletableFuture.allOf(unfinished.toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, timeout.toNanos(), TimeUnit.NANOSECONDS)
                .thenApply(ended -> Map.copyOf(failures));
    }
}

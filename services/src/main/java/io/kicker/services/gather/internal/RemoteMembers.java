package io.kicker.services.gather.internal;

import io.kicker.client.Client;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Those of a gather's members that are in other IOCs. All the gather's clients share them, for reading. */
final class RemoteMembers implements AutoCloseable {
    private final Client client;
    private final GatherDefinition definition;
    private final int[] positions;
    private final Members fetched;
    private final CompletableFuture<?> firstConnection;
    private final Set<Runnable> watchers = ConcurrentHashMap.newKeySet();
    private @Nullable CompletableFuture<Consumer<Snapshot>> nextFetch;
    private boolean fetching;
    private @Nullable CompletableFuture<Consumer<Snapshot>> subscribed;
    private @Nullable Members monitored;
    private volatile boolean closed;

    /** The positions are those of the members in the gather. */
    RemoteMembers(Client client, GatherDefinition definition, int[] positions) {
        this.client = client;
        this.definition = definition;
        this.positions = positions;
        fetched = Members.remote(client, definition, positions, null);
        firstConnection = fetched.connect(index -> true, definition.connectLimit());
    }

    GatherDefinition definition() {
        return definition;
    }

    int[] positions() {
        return positions;
    }

    /** Completes when all have connected, or have had their time to. */
    CompletableFuture<?> firstConnection() {
        return firstConnection;
    }

    int countConnected() {
        return (int)
                IntStream.range(0, positions.length).filter(this::isConnected).count();
    }

    /** The index is one into {@link #positions}. */
    boolean isConnected(int index) {
        return fetched.isConnected(index);
    }

    /** Values that are all asked for after this call. Calls that come during one round of reads share the next. */
    CompletableFuture<Consumer<Snapshot>> fetch() {
        if (positions.length == 0) {
            return CompletableFuture.completedFuture(snapshot -> {});
        }
        CompletableFuture<Consumer<Snapshot>> round;
        boolean idle;
        synchronized (this) {
            nextFetch = nextFetch == null ? new CompletableFuture<>() : nextFetch;
            round = nextFetch;
            idle = !fetching;
            fetching = true;
        }
        if (idle) {
            var unused = firstConnection.thenRun(this::fetchNext);
        }
        return round;
    }

    private void fetchNext() {
        CompletableFuture<Consumer<Snapshot>> round;
        synchronized (this) {
            round = nextFetch;
            nextFetch = null;
            fetching = round != null;
        }
        if (round != null) {
            var unused = fetched.refresh(Members.READING, definition.readLimit())
                    .thenAccept(values -> {
                        fetchNext();
                        round.complete(values);
                    });
        }
    }

    /** The subscriptions' values, as they are whenever they are copied. They start on first use, and then stay. */
    synchronized CompletableFuture<Consumer<Snapshot>> subscribed() {
        if (subscribed == null) {
            subscribed = firstConnection.thenCompose(connected -> subscribe());
        }
        return subscribed;
    }

    /** Completes when each member that is connected has sent its first value, or has had its time to. */
    private synchronized CompletableFuture<Consumer<Snapshot>> subscribe() {
        if (closed) {
            return CompletableFuture.completedFuture(snapshot -> fetched.addTo(snapshot, Map.of()));
        }
        Set<Integer> unheard = ConcurrentHashMap.newKeySet();
        IntStream.range(0, positions.length).filter(this::isConnected).forEach(unheard::add);
        var heard = new CompletableFuture<Boolean>();
        Members members = Members.remote(client, definition, positions, index -> {
            if (!heard.isDone() && unheard.remove(index) && unheard.isEmpty()) {
                heard.complete(true);
            }
            watchers.forEach(Runnable::run);
        });
        monitored = members;
        if (unheard.isEmpty()) {
            heard.complete(true);
        }
        return heard.completeOnTimeout(false, definition.readLimit().toNanos(), TimeUnit.NANOSECONDS)
                .thenApply(inTime -> snapshot -> members.addTo(snapshot, Map.of()));
    }

    /** Has a task run, on some thread, after each change that the subscriptions hear of. */
    void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        Members subscriptions;
        synchronized (this) {
            closed = true;
            subscriptions = monitored;
        }
        fetched.close();
        if (subscriptions != null) {
            subscriptions.close();
        }
    }
}

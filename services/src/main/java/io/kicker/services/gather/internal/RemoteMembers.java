package io.kicker.services.gather.internal;

import io.kicker.client.Client;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Request;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Those of a gather's members that are in other IOCs. All the gather's clients share them, for reading. */
final class RemoteMembers implements AutoCloseable {
    /** Units seldom change, and over Channel Access they cost a second read. */
    private static final long UNITS_LAST_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Client client;
    private final Clock clock;
    private final GatherDefinition definition;
    private final int[] positions;
    private final Members fetched;
    private final CompletableFuture<?> firstConnection;
    private final MemberRelay relay;
    private @Nullable CompletableFuture<Consumer<Snapshot>> nextFetch;
    private boolean fetching;
    private long unitsFetchedAt;
    private int connectedWithUnits = -1;
    private @Nullable CompletableFuture<Consumer<Snapshot>> subscribed;
    private @Nullable Members monitored;
    private volatile boolean closed;

    /** The positions are those of the members in the gather. */
    RemoteMembers(GatherContext context, GatherDefinition definition, int[] positions) {
        client = context.client();
        clock = context.clock();
        this.definition = definition;
        this.positions = positions;
        relay = new MemberRelay(positions);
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
            var unused = fetched.refresh(nextRequest(), definition.readLimit()).thenAccept(values -> {
                fetchNext();
                round.complete(values);
            });
        }
    }

    private synchronized Request nextRequest() {
        int connected = countConnected();
        if (connected == connectedWithUnits && clock.nanoTime() - unitsFetchedAt < UNITS_LAST_NANOS) {
            return Members.READING;
        }
        connectedWithUnits = connected;
        unitsFetchedAt = clock.nanoTime();
        return Members.WITH_UNITS;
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
        CompletableFuture<Boolean> heard = relay.expect(this::isConnected);
        Members members = Members.remote(client, definition, positions, relay);
        monitored = members;
        return heard.completeOnTimeout(false, definition.readLimit().toNanos(), TimeUnit.NANOSECONDS)
                .thenApply(inTime -> snapshot -> members.addTo(snapshot, Map.of()));
    }

    /** Tells a watcher what the subscriptions have, and then each change. */
    void watch(MemberWatcher watcher) {
        relay.add(watcher);
    }

    void unwatch(MemberWatcher watcher) {
        relay.remove(watcher);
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

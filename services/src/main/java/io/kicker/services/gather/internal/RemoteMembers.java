package io.kicker.services.gather.internal;

import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.client.Listener;
import io.kicker.client.Options;
import io.kicker.client.Result;
import io.kicker.client.Value;
import io.kicker.pvdata.Alarm;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Those of a gather's members that are in other IOCs. All the gather's clients share them, for reading. */
final class RemoteMembers implements AutoCloseable {
    private static final Options READING = Options.DEFAULT.withRequest("field(value,alarm,timeStamp)");

    private final GatherDefinition definition;
    private final int[] positions;
    private final Batch batch;
    private final Options read;
    private final CompletableFuture<?> firstConnection;
    private final Set<Runnable> watchers = ConcurrentHashMap.newKeySet();
    private @Nullable CompletableFuture<List<Result>> nextFetch;
    private boolean fetching;
    private volatile boolean closed;
    private @Nullable Subscriptions subscriptions;

    /** Values of the members, ready to be copied. */
    interface Readings {
        void addTo(Snapshot snapshot);
    }

    /** The positions are those of the members in the gather. */
    RemoteMembers(Client client, GatherDefinition definition, int[] positions) {
        this.definition = definition;
        this.positions = positions;
        batch = client.batch(definition.pvsAt(positions));
        read = READING.withConnectedOnly().withTimeout(definition.readLimit());
        firstConnection = positions.length == 0
                ? CompletableFuture.completedFuture(null)
                : batch.connectAsync(Options.DEFAULT.withTimeout(definition.connectLimit()));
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
        return batch.connection(index).isPresent();
    }

    /** Values that are all asked for after this call. Calls that come during one round of reads share the next. */
    CompletableFuture<Readings> fetch() {
        if (positions.length == 0) {
            return CompletableFuture.completedFuture(snapshot -> {});
        }
        CompletableFuture<List<Result>> round;
        boolean idle;
        synchronized (this) {
            if (nextFetch == null) {
                nextFetch = new CompletableFuture<>();
            }
            round = nextFetch;
            idle = !fetching;
            fetching = true;
        }
        if (idle) {
            var unused = firstConnection.whenComplete((results, failure) -> fetchNext());
        }
        return round.thenApply(results -> snapshot -> add(results, snapshot));
    }

    private void fetchNext() {
        CompletableFuture<List<Result>> round;
        synchronized (this) {
            round = nextFetch;
            nextFetch = null;
            fetching = round != null;
        }
        if (round != null) {
            var unused = batch.getAsync(read).whenComplete((results, failure) -> {
                fetchNext();
                if (failure == null) {
                    round.complete(results);
                } else {
                    round.completeExceptionally(failure);
                }
            });
        }
    }

    private void add(List<Result> results, Snapshot snapshot) {
        for (int i = 0; i < positions.length; i++) {
            Result result = results.get(i);
            if (result.isOk()) {
                add(i, result.value(), snapshot);
            } else {
                snapshot.setMissing(positions[i], alarmFor(result.failure().orElseThrow()));
            }
        }
    }

    private void add(int index, Value value, Snapshot snapshot) {
        snapshot.set(positions[index], value.content(), value.alarm(), value.time(), 0);
    }

    private static Alarm alarmFor(ClientException failure) {
        return switch (failure.reason()) {
            case NOT_CONNECTED, DISCONNECTED, CLOSED -> Snapshot.DISCONNECTED;
            case TIMEOUT -> Snapshot.NO_ANSWER;
            case DENIED -> Snapshot.UNREADABLE;
            case REFUSED, PARTIAL, INVALID -> Snapshot.READ_FAILED;
        };
    }

    /** The subscriptions' values, as they are whenever they are copied. They start on first use, and then stay. */
    synchronized CompletableFuture<Readings> subscribed() {
        if (subscriptions == null) {
            subscriptions = new Subscriptions();
        }
        return subscriptions.primed;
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
        closed = true;
        batch.close();
    }

    private final class Subscriptions implements Readings {
        /** For each member a Value, or the Alarm that says why there is none; null until it is first heard from. */
        private final AtomicReferenceArray<@Nullable Object> latest = new AtomicReferenceArray<>(positions.length);

        private final CompletableFuture<Readings> primed = new CompletableFuture<>();
        private final AtomicInteger unheard = new AtomicInteger();

        Subscriptions() {
            var unused = firstConnection.whenComplete((results, failure) -> start());
        }

        private void start() {
            if (unheard.addAndGet(countConnected()) == 0) {
                primed.complete(this);
            }
            batch.monitor(READING.withQueueSize(1), index -> new Listener() {
                @Override
                public void update(Value value) {
                    hear(index, value);
                }

                @Override
                public void disconnected() {
                    hear(index, Snapshot.DISCONNECTED);
                }

                @Override
                public void failed(ClientException failure) {
                    hear(index, alarmFor(failure));
                }
            });
            var unused = primed.completeOnTimeout(this, definition.readLimit().toNanos(), TimeUnit.NANOSECONDS);
        }

        private void hear(int index, Object news) {
            if (latest.getAndSet(index, news) == null && unheard.decrementAndGet() == 0) {
                primed.complete(this);
            }
            watchers.forEach(Runnable::run);
        }

        @Override
        public void addTo(Snapshot snapshot) {
            for (int i = 0; i < positions.length; i++) {
                Object news = latest.get(i);
                if (news instanceof Value value) {
                    add(i, value, snapshot);
                } else {
                    snapshot.setMissing(positions[i], news instanceof Alarm reason ? reason : Snapshot.DISCONNECTED);
                }
            }
        }
    }
}

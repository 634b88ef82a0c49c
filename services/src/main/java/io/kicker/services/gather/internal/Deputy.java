package io.kicker.services.gather.internal;

import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.Options;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** One user's connections to one gather's members in other IOCs. The lock of the {@link RemoteWriters} guards it. */
final class Deputy {
    /** A minute, at the service's pace of tidying. */
    private static final int IDLE_ROUNDS = 12;

    private final Client client;
    private final RemoteMembers members;
    private final GatherDefinition definition;
    private final Batch connections;
    private final RemoteWriter writer;
    private final AtomicInteger unfinished = new AtomicInteger();

    /** Completes when the latest put has been handed to the writer. The next waits for that, so as not to overtake. */
    private CompletableFuture<?> handedOver;

    private int idleRounds;

    Deputy(Client client, RemoteMembers members) {
        this.client = client;
        this.members = members;
        definition = members.definition();
        connections = client.batch(definition.pvsAt(members.positions()));
        writer = new RemoteWriter(client, definition, members.positions());
        handedOver = members.firstConnection();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a put's start is one future, and its end another inside that
    CompletableFuture<?> write(GatherPut put) {
        idleRounds = 0;
        unfinished.incrementAndGet();
        CompletableFuture<CompletableFuture<?>> started = handedOver
                .thenCompose(turn -> catchUp())
                .thenCompose(connected -> writer.learnTypes())
                .thenApply(learned -> writer.write(put));
        handedOver = started.handle((writing, failure) -> true);
        return started.thenCompose(writing -> writing).whenComplete((done, failure) -> unfinished.decrementAndGet());
    }

    /** Waits for the members that the gather shows as connected, and so not for those that are away. */
    private CompletableFuture<?> catchUp() {
        int[] positions = members.positions();
        int[] lagging = IntStream.range(0, positions.length)
                .filter(i -> connections.connection(i).isEmpty() && members.isConnected(i))
                .map(i -> positions[i])
                .toArray();
        if (lagging.length == 0) {
            return CompletableFuture.completedFuture(null);
        }
        Batch awaited = client.batch(definition.pvsAt(lagging));
        return awaited.connectAsync(Options.DEFAULT.withTimeout(definition.writeLimit()))
                .whenComplete((results, failure) -> awaited.close());
    }

    /** Counts a round of tidying, and says whether it has closed. */
    boolean retireIfIdle() {
        idleRounds = unfinished.get() > 0 ? 0 : idleRounds + 1;
        if (idleRounds < (members.isClosed() ? 1 : IDLE_ROUNDS)) {
            return false;
        }
        writer.close();
        connections.close();
        return true;
    }
}

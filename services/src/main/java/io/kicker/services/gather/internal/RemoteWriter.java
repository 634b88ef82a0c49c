package io.kicker.services.gather.internal;

import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.client.Options;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Writes a gather's members in other IOCs, in waves. Base passes each put's completion through a queue of 2,000, and
 * drops those that do not fit, so a long list must not arrive all at once.
 */
final class RemoteWriter implements AutoCloseable {
    /** Two waves are out at a time, so that the IOC works on one while the other is made ready. */
    private static final int WAVE = 800;

    /** A wave that takes longer has slow members, such as motors, which the rest need not wait for. */
    private static final long PATIENCE_MILLIS = 500;

    private final Client client;
    private final Definition definition;
    private final Options options;
    private final List<Wave> waves = new ArrayList<>();

    /** Completes when the latest put has sent its last wave. The next waits for that, so that it cannot overtake. */
    private final AtomicReference<CompletableFuture<?>> lastSent;

    @SuppressWarnings("ArrayRecordComponent") // private, and never compared or changed
    private record Wave(int[] members, Batch batch) {}

    RemoteWriter(Client client, Definition definition, int[] positions, CompletableFuture<?> firstConnection) {
        this.client = client;
        this.definition = definition;
        options = Options.DEFAULT.connectedOnly().withCompletion().withTimeout(definition.writeLimit());
        lastSent = new AtomicReference<>(firstConnection);
        for (int from = 0; from < positions.length; from += WAVE) {
            int[] members = Arrays.copyOfRange(positions, from, Math.min(positions.length, from + WAVE));
            waves.add(new Wave(members, client.batch(definition.pvsAt(members))));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a wave's start is one future, and its end another inside that
    CompletableFuture<?> write(Put put) {
        var sent = new CompletableFuture<Boolean>();
        var finished = new CompletableFuture<?>[waves.size()];
        CompletableFuture<?> turn = lastSent.getAndSet(sent);
        CompletableFuture<?> before = turn;
        for (int i = 0; i < finished.length; i++) {
            Wave wave = waves.get(i);
            CompletableFuture<CompletableFuture<?>> started = turn.thenApply(due -> write(wave, put));
            finished[i] = started.thenCompose(writing -> writing);
            turn = i == finished.length - 1 ? started : CompletableFuture.allOf(started, before);
            before = i >= finished.length - 2 ? started : started.thenCompose(RemoteWriter::finishedOrSlow);
        }
        turn.whenComplete((done, failure) -> sent.complete(true));
        return CompletableFuture.allOf(finished);
    }

    private static CompletableFuture<Boolean> finishedOrSlow(CompletableFuture<?> writing) {
        return writing.handle((done, failure) -> true).completeOnTimeout(false, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    }

    private CompletableFuture<?> write(Wave wave, Put put) {
        int[] wanted = Arrays.stream(wave.members()).filter(put::hasValueFor).toArray();
        if (wanted.length == 0) {
            return CompletableFuture.completedFuture(null);
        }
        List<Object> values = Arrays.stream(wanted).mapToObj(put::valueFor).toList();
        boolean all = wanted.length == wave.members().length;
        Batch target = all ? wave.batch() : client.batch(definition.pvsAt(wanted));
        return target.putAsync(values, options)
                .thenAccept(results -> {
                    for (int i = 0; i < wanted.length; i++) {
                        if (!results.get(i).isOk()) {
                            put.failed(
                                    wanted[i],
                                    reasonFor(results.get(i).failure().orElseThrow()));
                        }
                    }
                })
                .whenComplete((done, failure) -> {
                    if (!all) {
                        target.close();
                    }
                });
    }

    private static String reasonFor(ClientException failure) {
        return switch (failure.reason()) {
            case NOT_CONNECTED -> "disconnected";
            case DISCONNECTED, CLOSED -> "disconnected during the put, which may have happened";
            case TIMEOUT -> Put.UNFINISHED;
            case DENIED -> "no write access";
            case REFUSED, INVALID ->
                String.valueOf(failure.getMessage()).replace("cannot put " + failure.pv() + ": ", "");
        };
    }

    @Override
    public void close() {
        waves.forEach(wave -> wave.batch().close());
    }
}

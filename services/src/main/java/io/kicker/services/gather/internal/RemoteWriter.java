package io.kicker.services.gather.internal;

import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.client.Connection;
import io.kicker.client.Options;
import io.kicker.client.Result;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.AnyType;
import io.kicker.pvdata.Type;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a gather's members in other IOCs. Its {@link Deputy} keeps the puts in order. */
final class RemoteWriter implements AutoCloseable {
    private final Client client;
    private final GatherDefinition definition;
    private final int[] positions;
    private final Batch members;
    private final Options options;

    /** Each member's type, from its first reading since it was last seen disconnected. */
    private final @Nullable Type[] types;

    RemoteWriter(Client client, GatherDefinition definition, int[] positions) {
        this.client = client;
        this.definition = definition;
        this.positions = positions;
        members = client.batch(definition.pvsAt(positions));
        types = new Type[positions.length];
        options = Options.DEFAULT.withConnectedOnly().withCompletion().withTimeout(definition.writeLimit());
    }

    /** Reads the connected members whose types are not known yet. */
    CompletableFuture<?> learnTypes() {
        int[] unknown = IntStream.range(0, positions.length)
                .filter(i -> types[i] == null && members.connection(i).isPresent())
                .toArray();
        if (unknown.length == 0) {
            return CompletableFuture.completedFuture(null);
        }
        Batch batch = client.batch(
                definition.pvsAt(Arrays.stream(unknown).map(i -> positions[i]).toArray()));
        return batch.getAsync(Options.DEFAULT.withConnectedOnly().withTimeout(definition.writeLimit()))
                .thenAccept(results -> {
                    for (int i = 0; i < unknown.length; i++) {
                        Result result = results.get(i);
                        types[unknown[i]] =
                                result.isOk() ? Any.of(result.value().content()).type() : AnyType.ANY;
                    }
                })
                .whenComplete((done, failure) -> batch.close());
    }

    /** Whether a member can take its value. If not, the put is told why. */
    private boolean takes(int index, GatherPut put) {
        Connection connection = members.connection(index).orElse(null);
        Type type = types[index];
        if (connection == null || type == null) {
            types[index] = null;
            put.failed(positions[index], "disconnected");
            return false;
        }
        try {
            ExactValues.check(put.valueFor(positions[index]), type, connection.protocol());
            return true;
        } catch (IllegalArgumentException e) {
            put.failed(positions[index], GatherPut.describe(e));
            return false;
        }
    }

    CompletableFuture<Void> write(GatherPut put) {
        int[] wanted = IntStream.range(0, positions.length)
                .filter(i -> put.hasValueFor(positions[i]) && takes(i, put))
                .map(i -> positions[i])
                .toArray();
        if (wanted.length == 0) {
            return CompletableFuture.completedFuture(null);
        }
        List<Object> values = Arrays.stream(wanted).mapToObj(put::valueFor).toList();
        boolean all = wanted.length == positions.length;
        Batch target = all ? members : client.batch(definition.pvsAt(wanted));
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
            case TIMEOUT -> GatherPut.UNFINISHED;
            case DENIED -> "no write access";
            case REFUSED, PARTIAL, INVALID ->
                String.valueOf(failure.getMessage()).replace("cannot put " + failure.pv() + ": ", "");
        };
    }

    @Override
    public void close() {
        members.close();
    }
}

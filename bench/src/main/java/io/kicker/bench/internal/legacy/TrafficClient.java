package io.kicker.bench.internal.legacy;

import io.kicker.bench.internal.harness.Harness;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.Result;
import io.kicker.client.Traffic;
import io.kicker.pvdata.Array;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One connection, which reads some waveforms or writes to them what they already hold. */
record TrafficClient(Client client, Batch waveforms, boolean writes) {
    /** The mean size of a request and of its reply. */
    record Sizes(int request, int reply) {}

    void fill(double[] contents) {
        write(contents).join();
    }

    /** One batch, whose replies are checked. */
    CompletableFuture<Void> exchange(double[] contents) {
        return writes
                ? write(contents)
                : waveforms.getAsync(Harness.READ).thenAccept(results -> check(results, contents));
    }

    private CompletableFuture<Void> write(double[] contents) {
        return waveforms
                .putAsync(Collections.nCopies(waveforms.names().size(), contents), Harness.WRITE_AND_WAIT)
                .thenAccept(results -> results.forEach(Result::check));
    }

    private static void check(List<Result> results, double[] contents) {
        for (Result result : results) {
            Array array = result.value().asArray();
            WrongReply.check(result.name() + "'s length", array.length(), contents.length);
            WrongReply.check(result.name(), array.getDouble(contents.length - 1), contents[contents.length - 1]);
        }
    }

    /** Measures a batch after one that has set up the requests. */
    Sizes sizes(double[] contents) {
        exchange(contents).join();
        Traffic before = client.traffic();
        exchange(contents).join();
        Traffic after = client.traffic();
        int count = waveforms.names().size();
        return new Sizes(
                (int) (after.bytesSent() - before.bytesSent()) / count,
                (int) (after.bytesReceived() - before.bytesReceived()) / count);
    }
}

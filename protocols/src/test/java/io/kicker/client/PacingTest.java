package io.kicker.client;

import static io.kicker.client.Recorder.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.client.ClientException.Reason;
import io.kicker.server.FakePv;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches of more puts with completion than are sent at once. */
class PacingTest {
    private static final int AT_ONCE = 1600;
    private static final int COUNT = AT_ONCE + 100;

    @RegisterExtension
    final Site site = new Site();

    private final List<FakePv> pvs =
            IntStream.range(0, COUNT).mapToObj(i -> site.add("x" + i, 0)).toList();

    private Batch connect(String scheme) {
        Batch batch = site.client.batch(
                IntStream.range(0, COUNT).mapToObj(i -> scheme + "x" + i).toList());
        assertThat(batch.connect()).allMatch(Result::isOk);
        return batch;
    }

    private static CompletableFuture<List<Result>> putOnes(Batch batch) {
        return batch.putAsync(Collections.nCopies(COUNT, 1), Options.DEFAULT.withCompletion());
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void slowPutsMakeWayAndAGetStaysBehindItsPut(String scheme) {
        var arrived = new CompletableFuture<Void>();
        pvs.forEach(pv -> pv.completion = arrived);
        var puts = putOnes(connect(scheme));

        assertThat(site.client.get(scheme + "x" + (COUNT - 1)).asInt()).isOne();
        assertThat(puts).isNotDone();
        arrived.complete(null);
        assertThat(puts.join()).allMatch(Result::isOk);
    }

    @Test
    void thoseThatWereHeldBackFromALostServerAreKnownNotToHaveHappened() {
        Batch batch = connect("ca://");
        site.freeze();
        var puts = putOnes(batch);
        until(() -> site.messagesHeld() >= AT_ONCE);
        site.server.close();

        List<Reason> reasons = puts.join().stream()
                .map(result -> result.failure().orElseThrow().reason())
                .toList();
        assertThat(reasons.subList(0, AT_ONCE)).containsOnly(Reason.DISCONNECTED);
        assertThat(reasons.subList(AT_ONCE, COUNT)).containsOnly(Reason.NOT_CONNECTED);
    }
}

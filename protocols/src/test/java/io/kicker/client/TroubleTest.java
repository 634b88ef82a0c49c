package io.kicker.client;

import static io.kicker.client.Failures.assertFails;
import static io.kicker.client.Failures.assertFutureFails;
import static io.kicker.client.Recorder.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.client.ClientException.Reason;
import io.kicker.server.FakePv;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that freeze or go away, and closing in every state. */
class TroubleTest {
    @RegisterExtension
    final Site site = new Site();

    @RegisterExtension
    final Site other = new Site();

    private final Recorder recorder = new Recorder();

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aFrozenServerIsReportedLostAndFoundAgainWhenItThaws(String scheme) {
        FakePv pv = site.add("x", 1);
        Client client =
                site.client(site.network.with("EPICS_CA_CONN_TMO", "0.5").with("EPICS_PVA_CONN_TMO", "0.5"));
        client.monitor(scheme + "x", recorder);
        recorder.awaitLast("1.0");

        site.freeze();
        recorder.awaitLast("disconnected");
        pv.post(2);
        site.thaw();
        recorder.awaitLast("2.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aFrozenServerTimesOutAloneAndItsLateAnswerIsNotMistaken(String scheme) {
        FakePv frozen = site.add("x", 1);
        other.add("y", 2);
        Client client = site.client(site.network
                .with("EPICS_CA_NAME_SERVERS", "127.0.0.1:" + other.server.caPort())
                .with("EPICS_PVA_NAME_SERVERS", "127.0.0.1:" + other.server.pvaPort()));
        client.get(scheme + "x");

        site.freeze();
        assertFails(Reason.TIMEOUT, () -> client.get(scheme + "x", Site.BRIEFLY))
                .contains("no answer from the", "frozen");
        assertThat(client.get(scheme + "y").asInt()).isEqualTo(2);

        site.thaw();
        frozen.post(3);
        assertThat(client.get(scheme + "x").asInt()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aPutWhoseServerDiesFailsAtOnceAndIsNotRepeated(String scheme) {
        FakePv pv = site.add("x", 1);
        site.client.get(scheme + "x");
        site.freeze();
        var put = site.client.putAsync(scheme + "x", 2, Options.DEFAULT.withTimeout(Duration.ofHours(1)));
        until(() -> site.messagesHeld() > 0);

        site.server.close();
        assertFutureFails(Reason.DISCONNECTED, put).contains("closed the connection");
        site.thaw();
        site.start(site.network);
        assertThat(site.client.get(scheme + "x").asInt()).isEqualTo(1);
        assertThat(pv.value()).isEqualTo(1.0);
    }

    @Test
    void aPutThatTimedOutIsNotSentWhenItsPvAppears() {
        Pv held = site.client.pv("x");
        assertFails(Reason.NOT_CONNECTED, () -> held.put(2, Site.BRIEFLY));
        site.add("x", 1);
        assertThat(held.get().asInt()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void closingTheClientFailsWhatIsSearchingConnectingOrWaiting(String scheme) {
        site.add("x", 1);
        site.add("y", 1);
        Pv pv = site.client.pv(scheme + "x");
        pv.connect();
        site.freeze();
        var connecting = site.client.getAsync(scheme + "y", Options.DEFAULT);
        until(() -> site.messagesHeld() > 0);
        var searching = site.client.getAsync(scheme + "missing", Options.DEFAULT);
        var waiting = pv.getAsync(Options.DEFAULT);
        var listing = CompletableFuture.supplyAsync(() -> site.client.servers(Duration.ofHours(1)));

        site.client.close();

        List.of(searching, connecting, waiting).forEach(future -> assertFutureFails(Reason.CLOSED, future));
        assertThat(listing).succeedsWithin(Site.PATIENCE);
        assertThat(pv.isConnected()).isFalse();
        assertFails(Reason.CLOSED, pv::get);
        assertFails(Reason.CLOSED, () -> site.client.monitor("x", recorder));
        assertFutureFails(Reason.CLOSED, site.client.getAsync("x", Options.DEFAULT));
        pv.close();
        site.client.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void closingAHandleLeavesOthersOnTheSamePvAlone(String scheme) {
        FakePv served = site.add("x", 1);
        Pv closing = site.client.pv(scheme + "x");
        var ended = new Recorder();
        closing.monitor(ended);
        site.client.pv(scheme + "x").monitor(recorder);
        ended.awaitLast("1.0");
        site.freeze();
        var waiting = closing.getAsync(Options.DEFAULT);

        closing.close();
        assertFutureFails(Reason.CLOSED, waiting);
        site.thaw();
        served.post(2);

        recorder.awaitLast("2.0");
        assertThat(ended.events).containsExactly("1.0");
    }

    @Test
    void aListenerMayCloseTheClient() {
        FakePv pv = site.add("x", 1);
        site.client.monitor("x", value -> {
            site.client.close();
            recorder.update(value);
        });
        recorder.awaitLast("1.0");
        until(pv.subscribers::isEmpty);
    }

    @Test
    void closingDoesNotWaitForAStuckListener() {
        site.add("x", 1);
        var gate = new CompletableFuture<Void>();
        site.client.monitor("x", value -> {
            recorder.update(value);
            gate.join();
        });
        recorder.awaitLast("1.0");
        var searching = site.client.getAsync("missing", Options.DEFAULT);

        site.client.close();

        assertFutureFails(Reason.CLOSED, searching);
        gate.complete(null);
    }

    @Test
    void anInterruptEndsTheWaitAndStaysSet() {
        Thread.currentThread().interrupt();
        assertFails(Reason.CLOSED, () -> site.client.get("missing")).contains("interrupted");
        assertThat(Thread.interrupted()).isTrue();
    }
}

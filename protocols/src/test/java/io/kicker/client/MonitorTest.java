package io.kicker.client;

import static io.kicker.client.Recorder.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.pvdata.Events;
import io.kicker.server.FakePv;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MonitorTest {
    @RegisterExtension
    final Site site = new Site();

    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final Recorder recorder = new Recorder();
    private final Recorder stuck = new Recorder() {
        @Override
        public void update(Value value) {
            super.update(value);
            gate.join();
        }
    };

    @AfterEach
    void openGate() {
        gate.complete(null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aMonitorThatWasForbiddenStartsWhenReadingIsAllowed(String scheme) {
        FakePv pv = site.add("secret", 1);
        pv.grant(Rights.NONE);
        site.client.monitor(scheme + "secret", recorder);
        recorder.awaitLast(scheme.equals("ca://") ? "DENIED" : "REFUSED");
        pv.grant(Rights.READ);
        recorder.awaitLast("1.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void itReportsTheLossOfItsServerAndCarriesOnAtAnotherPort(String scheme) {
        FakePv pv = site.add("x", 1);
        Monitor monitor = site.client.monitor(scheme + "x", recorder);
        recorder.awaitLast("1.0");
        pv.post(2);
        recorder.awaitLast("2.0");

        site.server.close();
        recorder.awaitLast("disconnected");
        pv.post(3);
        site.start(site.network.with("EPICS_PVA_SERVER_PORT", "0"));
        recorder.awaitLast("3.0");
        assertThat(recorder.events).containsExactly("1.0", "2.0", "disconnected", "3.0");

        monitor.close();
        until(pv.subscribers::isEmpty);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void itFollowsAPvThatComesLateAndIsReplaced(String scheme) {
        site.client.monitor(scheme + "x", recorder);
        FakePv first = site.add("x", 1);
        recorder.awaitLast("1.0");

        site.add("x", Description.enumeration("bo"), 1).metadata = Site.metadata("", "Off", "On");
        first.listeners.forEach(Channel.Listener::removed);
        recorder.awaitLast("On");
        assertThat(recorder.events).containsExactly("1.0", "disconnected", "On");
    }

    @Test
    void channelAccessFollowsChangesOfMetadata() {
        FakePv pv = site.add("x", 1);
        pv.metadata = Site.metadata("mA");
        site.client.monitor("ca://x", Options.DEFAULT.withMetadata(), recorder);
        recorder.awaitLast("1.0");
        assertThat(recorder.last.metadata().units()).isEqualTo("mA");

        pv.metadata = Site.metadata("A");
        pv.post(Events.PROPERTY, sample -> {});
        until(() -> recorder.last.metadata().units().equals("A"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void itHearsOnlyTheEventsThatItAskedFor(String scheme) {
        FakePv pv = site.add("x", 1);
        site.client.monitor(scheme + "x", Options.DEFAULT.withEvents(Events.ARCHIVE), recorder);
        recorder.awaitLast("1.0");
        pv.post(2);
        pv.post(Events.ARCHIVE, sample -> sample.setDouble(3));
        recorder.awaitLast("3.0");
        assertThat(recorder.events).containsExactly("1.0", "3.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aStuckListenerHoldsUpNobodyAndEndsOnTheNewestValue(String scheme) {
        FakePv pv = site.add("x", 0);
        site.client.monitor(scheme + "x", Options.DEFAULT.withQueueSize(2), stuck);
        stuck.awaitLast("0.0");
        site.client.monitor(scheme + "x", recorder);
        for (double value = 1; value <= 20; value++) {
            pv.post(value);
            recorder.awaitLast(String.valueOf(value));
        }
        site.client.get(scheme + "x");

        gate.complete(null);
        stuck.awaitLast("20.0");
        assertThat(stuck.events).containsExactly("0.0", "1.0", "20.0");
        assertThat(stuck.last.isOverrun()).isTrue();
    }

    @Test
    void manyStuckListenersAndContinuationsHoldUpNobody() {
        site.add("x", 0);
        var entered = new AtomicInteger();
        for (int i = 0; i < 20; i++) {
            site.client.monitor("x", value -> {
                entered.incrementAndGet();
                gate.join();
            });
        }
        site.freeze();
        var chained = site.client.getAsync("x", Options.DEFAULT).thenApply(value -> {
            entered.incrementAndGet();
            gate.join();
            return site.client.get("x").asInt();
        });
        site.thaw();
        until(() -> entered.get() == 21);

        assertThat(site.client.getAsync("x", Options.DEFAULT)).succeedsWithin(Site.PATIENCE);
        gate.complete(null);
        assertThat(chained).succeedsWithin(Site.PATIENCE).isEqualTo(0);
    }

    @Test
    void aListenerThatThrowsKeepsHearing() {
        FakePv pv = site.add("x", 0);
        site.client.monitor("x", value -> {
            recorder.update(value);
            throw new AssertionError("thrown on purpose");
        });
        recorder.awaitLast("0.0");
        pv.post(1);
        recorder.awaitLast("1.0");
    }

    @Test
    void aPipelineMakesTheServerWaitForTheListener() {
        FakePv pv = site.add("x", 0);
        site.client.monitor("pva://x", Options.DEFAULT.withPipeline().withQueueSize(4), stuck);
        stuck.awaitLast("0.0");
        site.client.get("pva://x");
        long before = site.client.traffic().messagesReceived();
        for (int value = 1; value <= 50; value++) {
            pv.post(value);
            site.client.get("pva://x");
        }
        assertThat(site.client.traffic().messagesReceived() - before - 50).isBetween(3L, 4L);

        gate.complete(null);
        stuck.awaitLast("50.0");
        assertThat(stuck.events).startsWith("0.0", "1.0", "2.0", "3.0");
    }

    @Test
    void aBatchGivesEachPvItsOwnListener() {
        site.add("a", 1);
        site.add("b", 2);
        List<Recorder> recorders = List.of(new Recorder(), new Recorder());
        site.client.batch(List.of("ca://a", "pva://b")).monitor(Options.DEFAULT, recorders::get);
        recorders.get(0).awaitLast("1.0");
        recorders.get(1).awaitLast("2.0");
    }
}

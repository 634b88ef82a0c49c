package io.kicker.client;

import static io.kicker.client.Failures.assertFails;
import static io.kicker.client.Recorder.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kicker.channel.Caller;
import io.kicker.channel.Description;
import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import io.kicker.client.ClientException.Reason;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.server.FakePv;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OperationsTest {
    @RegisterExtension
    final Site site = new Site();

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aValueComesWithItsAlarmTimeAndMetadata(String scheme) {
        FakePv pv = site.add("x", 1.5);
        pv.metadata = Site.metadata("mA");
        pv.post(Events.ALARM, sample -> sample.setAlarm(Alarm.of(Severity.MAJOR, Condition.HIHI)));

        Value value = site.client.get(scheme + "x", Options.DEFAULT.withMetadata());

        assertThat(value.asDouble()).isEqualTo(1.5);
        assertThat(value.asDoubles()).containsExactly(1.5);
        assertThat(value.alarm()).isEqualTo(Alarm.of(Severity.MAJOR, Condition.HIHI));
        assertThat(value.time()).isEqualTo(Instant.ofEpochSecond(0, FakePv.TIME));
        assertThat(value.metadata()).isEqualTo(pv.metadata);
        assertThat(value.structure().getString("display.units")).isEqualTo("mA");
        assertThat(value).hasToString(scheme + "x 1.5 MAJOR HIHI");
        assertThat(site.pvs.callers).extracting(Caller::user).containsOnly("tester");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aPutTakesNumbersTextAndMapsAndRefusesWhatDoesNotFit(String scheme) {
        site.add("n", Description.scalar(ScalarType.SHORT, "x"), (short) 0);
        try (Pv pv = site.client.pv(scheme + "n")) {
            for (Object seven : List.of(7, 7L, 7.9, "7", "0x7", List.of(7), Map.of("value", 7))) {
                pv.put(0);
                assertThat(pv.putGet(seven).asInt()).isEqualTo(7);
            }
            assertFails(Reason.INVALID, () -> pv.put(70_000)).contains("put " + scheme + "n", "70000 is out of range");
            assertFails(Reason.INVALID, () -> pv.put("seven")).contains("\"seven\" is not a number");
            assertFails(Reason.INVALID, () -> pv.put(Map.of("valeu", 1))).contains("valeu");
            assertThat(pv.get().asInt()).isEqualTo(7);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void anEnumTakesAndGivesItsPresentLabels(String scheme) {
        FakePv pv = site.add("e", Description.enumeration("bo"), 0);
        pv.metadata = Site.metadata("", "Off", "On");
        site.client.put(scheme + "e", "On");
        assertThat(site.client.get(scheme + "e").asInt()).isEqualTo(1);

        pv.metadata = Site.metadata("", "Shut", "Open");
        assertThat(site.client.get(scheme + "e").asString()).isEqualTo("Open");
        assertThat(site.client.putGet(scheme + "e", "Shut").asInt()).isZero();
        assertFails(scheme.equals("ca://") ? Reason.REFUSED : Reason.INVALID, () -> site.client.put(scheme + "e", "On"))
                .contains("one of");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void arraysKeepTheirLengthFromEmptyToLarge(String scheme) {
        site.add("a", Description.array(ScalarType.DOUBLE, 200_000, "waveform"), new double[0]);
        site.add("text", Description.array(ScalarType.UBYTE, 200, "waveform"), new byte[0]);
        for (int length : new int[] {3, 0, 1, 200_000}) {
            double[] values = IntStream.range(0, length).asDoubleStream().toArray();
            assertThat(Arrays.equals(site.client.putGet(scheme + "a", values).asDoubles(), values))
                    .isTrue();
        }
        assertThat(site.client.putGet(scheme + "text", "µ".repeat(50)).asString())
                .isEqualTo("µ".repeat(50));
    }

    @Test
    void channelAccessRefusesWhatItWouldCut() {
        site.add("a", Description.array(ScalarType.DOUBLE, 2, "waveform"), new double[0]);
        site.add("s", Description.scalar(ScalarType.STRING, "stringout"), "");
        FakePv wide = site.add("wide", Description.scalar(ScalarType.LONG, "int64out"), 0L);

        assertFails(Reason.INVALID, () -> site.client.put("ca://a", List.of(1, 2, 3)))
                .contains("3 elements");
        assertFails(Reason.INVALID, () -> site.client.put("ca://s", "x".repeat(40)))
                .contains("39 bytes");
        site.client.put("ca://wide", Long.MAX_VALUE - 1);
        assertThat(wide.value()).isEqualTo(Long.MAX_VALUE - 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aRefusedPutIsReportedEvenWithoutCompletion(String scheme) {
        site.add("x", 1).refused = 13.0;
        assertFails(Reason.REFUSED, () -> site.client.put(scheme + "x", 13)).contains("unlucky", "server at 127.0.0.1");
        assertThat(site.client.putGet(scheme + "x", 14).asInt()).isEqualTo(14);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void onlyAPutWithCompletionWaitsForProcessing(String scheme) {
        FakePv motor = site.add("m", 0);
        var arrival = new CompletableFuture<Void>();
        motor.completion = arrival;

        var move = site.client.putAsync(scheme + "m", 1, Options.DEFAULT.withCompletion());
        until(() -> motor.value().equals(1.0));
        assertThat(site.client.get(scheme + "m").asInt()).isEqualTo(1);
        assertFails(Reason.TIMEOUT, () -> site.client.put(scheme + "m", 2, Site.BRIEFLY.withCompletion()))
                .contains("within 0.15 s");
        assertThat(move).isNotDone();

        arrival.complete(null);
        assertThat(move).succeedsWithin(Site.PATIENCE);
        assertThat(site.client.putGet(scheme + "m", 3).asInt()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void operationsOnOnePvKeepTheirOrder(String scheme) {
        site.add("x", 0);
        var reads = new ArrayList<CompletableFuture<Value>>();
        var puts = new ArrayList<CompletableFuture<Void>>();
        for (int i = 100; i < 400; i++) {
            puts.add(site.client.putAsync(
                    scheme + "x", i, i % 3 == 0 ? Options.DEFAULT.withCompletion() : Options.DEFAULT));
            reads.add(site.client.getAsync(scheme + "x", Options.DEFAULT));
        }
        puts.forEach(CompletableFuture::join);
        assertThat(reads.stream().map(read -> read.join().asInt()))
                .isEqualTo(IntStream.range(100, 400).boxed().toList());
    }

    @Test
    void anArrayIsCopiedWhenItIsHandedOver() {
        FakePv pv = site.add("a", Description.array(ScalarType.DOUBLE, 2, "waveform"), new double[0]);
        double[] values = {1, 2};
        var put = site.client.putAsync("a", values, Options.DEFAULT);
        values[0] = 9;
        put.join();
        assertThat(pv.value()).isEqualTo(Array.ofDoubles(1, 2));
    }

    @Test
    void aMapWritesOnlyTheFieldsThatItNames() {
        Structure point = Structure.of(Map.of("x", 1.0, "y", 2.0, "inner", Map.of("name", "a", "n", 1)));
        site.add("p", Description.structure(point.type(), 1, "point"), point);

        Value value = site.client.putGet("p", Map.of("y", "5", "inner.name", "b"));

        assertThat(value.structure()).isEqualTo(point.with("y", 5).with("inner.name", "b"));
        assertThatIllegalArgumentException().isThrownBy(value::asDouble).withMessageStartingWith("p: ");
    }

    @Test
    void aProcessGetIsOneMessageEachWay() {
        site.add("x", 0);
        try (Pv pv = site.client.pv("pva://x")) {
            pv.process();
            assertThat(pv.processGet().asInt()).isEqualTo(2);
            Traffic before = site.client.traffic();
            assertThat(pv.processGet().asInt()).isEqualTo(3);
            assertThat(site.client.traffic().messagesSent() - before.messagesSent())
                    .isEqualTo(1);
        }
    }

    @Test
    void aCallCarriesItsArgumentsInAUri() {
        site.add("echo", Description.service("echo"), 0);
        site.add("x", 0);
        Structure reply = site.client.call("echo", Map.of("op", "list", "n", 3));
        assertThat(reply.getString("path")).isEqualTo("echo");
        assertThat(reply.getInt("query.n")).isEqualTo(3);
        assertFails(Reason.INVALID, () -> site.client.call("ca://x", Map.of())).contains("pva://");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aHandleKnowsItsStateAndRights(String scheme) {
        FakePv served = site.add("a", Description.array(ScalarType.INT, 9, "waveform"), new int[0]);
        var seen = new CopyOnWriteArrayList<Optional<Rights>>();
        Pv pv = site.client.pv(scheme + "a");
        pv.onStateChange(changed -> seen.add(changed.connection().map(Connection::rights)));

        Info info = pv.info();
        assertThat(info.type().find("value")).isEqualTo(ScalarType.INT.array());
        assertThat(info.capacity()).isEqualTo(scheme.equals("ca://") ? OptionalInt.of(9) : OptionalInt.empty());
        assertThat(info.connection().protocol()).isEqualTo(scheme.equals("ca://") ? Protocol.CA : Protocol.PVA);

        served.grant(Rights.READ);
        until(() -> seen.contains(Optional.of(Rights.READ)));
        assertFails(Reason.DENIED, () -> pv.put(1)).contains("\"tester\" no write access");
        site.server.close();
        until(() -> seen.contains(Optional.<Rights>empty()));
        assertThat(pv.isConnected()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aBatchReportsEachFailureSingly(String scheme) {
        site.add("a", 1);
        site.add("b", 2).refused = 13.0;
        site.client.getAll(List.of(scheme + "a", scheme + "b")).forEach(Result::check);
        try (Batch batch =
                site.client.batch(List.of(scheme + "a", scheme + "missing", scheme + "b", "", scheme + "a"))) {
            Options now = Options.DEFAULT.withConnectedOnly();
            assertThat(batch.put(List.of(5, 6, 13, 7, 8), now))
                    .map(Result::isOk)
                    .containsExactly(true, false, false, false, true);

            List<Result> results = batch.get(now);
            assertThat(results.get(0).value().asInt()).isEqualTo(8);
            assertThat(results.get(2).value().asInt()).isEqualTo(2);
            assertFails(Reason.NOT_CONNECTED, results.get(1)::value).contains("missing");
            assertFails(Reason.INVALID, results.get(3)::check).contains("empty");
            assertThatIllegalArgumentException().isThrownBy(() -> batch.put(List.of(1)));
        }
        assertThat(site.client.getAll(List.of())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aLargeBatchGoesInFewWrites(String scheme) {
        var names = IntStream.range(0, 2000).mapToObj(i -> scheme + "pv" + i).toList();
        IntStream.range(0, 2000).forEach(i -> site.add("pv" + i, i));
        Batch batch = site.client.batch(names);
        batch.get().forEach(Result::check);

        Traffic before = site.client.traffic();
        assertThat(batch.get().stream().map(result -> result.value().asInt()))
                .isEqualTo(IntStream.range(0, 2000).boxed().toList());
        assertThat(site.client.traffic().messagesSent() - before.messagesSent()).isBetween(2000L, 2001L);
        assertThat(site.client.traffic().writes() - before.writes()).isBetween(1L, 20L);
    }
}

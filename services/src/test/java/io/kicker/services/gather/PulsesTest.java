package io.kicker.services.gather;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.client.Value;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.PvRecord;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.TimeStamps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Aligned gathers and next readings. The members a, b and c are in the gather's IOC, and x and y in another. */
class PulsesTest {
    private static final Instant START = Instant.ofEpochSecond(1_700_000_000);
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration PAST_TIMEOUT = Duration.ofSeconds(11);

    private final Network network = Network.isolated();
    private final ManualClock clock = new ManualClock(START);
    private final Client client = Client.builder(network).timeout(PATIENCE).build();
    private final Map<Character, PvRecord> members = new HashMap<>();
    private final BlockingQueue<Structure> updates = new LinkedBlockingQueue<>();
    private int pulse = 1;
    private Path store;
    private Ioc far;
    private Ioc host;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        store = folder.resolve("gathers.json");
        far = with("xy").start();
        host = startHost();
    }

    private Ioc startHost() throws IOException {
        return with("abc")
                .clock(clock)
                .service("gather", Map.of("store", List.of(store.toString())))
                .start();
    }

    private IocBuilder with(String names) {
        IocBuilder ioc = Ioc.builder().network(network);
        for (int i = 0; i < names.length(); i++) {
            char name = names.charAt(i);
            Structure value = NormativeTypes.scalar(ScalarType.DOUBLE)
                    .defaultValue()
                    .with(Map.of("display.units", name == 'c' ? "um" : "mm", "display.precision", name == 'y' ? 1 : 3));
            PvRecord member = PvRecord.builder(String.valueOf(name), value).build();
            members.put(name, member);
            ioc.add(member);
        }
        fire(names, 1);
        return ioc;
    }

    @AfterEach
    void stop() {
        client.close();
        host.close();
        far.close();
    }

    /** Pulses are 10 ms apart, the members 1 µs for each letter, and the value is the pulse's number. */
    private void fire(String names, int number) {
        for (int i = 0; i < names.length(); i++) {
            char name = names.charAt(i);
            publish(name, number, START.plusMillis(10L * number).plusNanos(1000L * (name - 'a')), number);
        }
    }

    private void publish(char name, double value, Instant time, int tag) {
        members.get(name)
                .update(old -> old.with("value", value)
                        .with("timeStamp", TimeStamps.toStructure(time).with("userTag", tag)));
    }

    private void create(String pvs, String... settings) {
        var arguments = new HashMap<>(Map.of("op", "create", "name", "g", "pvs", pvs, "timeout", "10"));
        Arrays.stream(settings).forEach(setting -> arguments.put(setting.split("=", 2)[0], setting.split("=", 2)[1]));
        client.call("gather", arguments);
    }

    private void watch(String options) throws InterruptedException {
        client.pv("pva://g").monitor(request("queueSize=1000" + options), value -> updates.add(value.structure()));
        assertThat(update()).containsOnly(1);
    }

    private double[] update() throws InterruptedException {
        Structure update = updates.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(update).isNotNull();
        return update.getArray("value").toDoubles();
    }

    private static Options request(String options) {
        return Options.DEFAULT.withRequest("record[" + options + "]");
    }

    private Structure get(String options) {
        return client.get("pva://g", request(options)).structure();
    }

    private CompletableFuture<Structure> getAsync(String options) {
        return client.pv("pva://g").getAsync(request(options)).thenApply(Value::structure);
    }

    private static ConditionFactory soon() {
        return await().atMost(PATIENCE).pollInSameThread().pollInterval(Duration.ofMillis(5));
    }

    private Structure whileRepeating(Runnable step, CompletableFuture<Structure> get) {
        soon().until(() -> {
            step.run();
            return get.isDone();
        });
        return get.join();
    }

    @ParameterizedTest
    @CsvSource({"time, ca://y", "tag, pva://y"})
    void aMonitorGetsEveryPulseAndNoneIsFilledFromAnother(String align, String last) throws InterruptedException {
        create("a,pva://x," + last, "align=" + align);
        watch("");
        IntStream.rangeClosed(2, 12).forEach(number -> fire(number == 5 ? "a" : "ax", number));
        IntStream.rangeClosed(2, 12).forEach(number -> fire("y", number));

        for (int number = 2; number <= 12; number++) {
            assertThat(update()).containsExactly(number, number == 5 ? NaN : number, number);
        }
        Structure value = get("fresh=true");
        assertThat(value.getDouble("timeSpread")).isCloseTo(24e-6, within(1e-12));
        assertThat(TimeStamps.from(value.getStructure("timeStamp"))).isEqualTo(START.plusMillis(120));
        assertThat(value.getInt("timeStamp.userTag")).isEqualTo(12);
    }

    @Test
    void aGetWaitsForThePulseThatHasBegunAndMarksAMemberThatStaysSilent() {
        create("a,b,c", "align=time");
        var held = client.pv("pva://g");
        assertThat(held.get().asDoubles()).containsOnly(1);
        fire("ab", 2);
        assertThat(get("fresh=false").getArray("value").toDoubles()).containsOnly(1);
        assertThat(get("align=false").getArray("value").toDoubles()).containsExactly(2, 2, 1);

        Structure value = whileRepeating(() -> clock.advance(Duration.ofSeconds(1)), getAsync("fresh=true"));
        assertThat(value.getArray("value").toDoubles()).containsExactly(2, 2, NaN);
        assertThat(value.getString("alarm.message")).isEqualTo("c: it lacks this pulse");

        fire("c", 2);
        assertThat(held.get().asDoubles()).containsOnly(2);
    }

    @Test
    void aPulseThatFewMembersHaveIsNotLostIfTheyAreInStep() throws InterruptedException {
        create("a,b,c", "align=time");
        watch("");
        fire("a", 2);
        fire("abc", 3);
        assertThat(update()).containsExactly(2, NaN, NaN);
        assertThat(update()).containsOnly(3);
    }

    @Test
    void tagsMayWrapAndNeedNoCommonClock() throws InterruptedException {
        create("a,b", "align=tag");
        watch("");
        int[] tags = {7, Integer.MAX_VALUE, Integer.MIN_VALUE, 3};
        for (char name : List.of('a', 'b')) {
            for (int tag : tags) {
                publish(name, tag, START.plusSeconds(3600L * name + ++pulse), tag);
            }
        }
        for (int tag : tags) {
            assertThat(update()).containsExactly(tag, tag);
        }
    }

    @Test
    void aTagThatHasStoppedDoesNotFreezeTheGatherUnnoticed() {
        create("a,b", "align=tag");
        var held = client.pv("pva://g");
        assertThat(held.get().asDoubles()).containsOnly(1);
        publish('a', 7, START.plus(PAST_TIMEOUT), 1);
        publish('b', 7, START.plusMillis(15), 1);
        Structure value = held.get().structure();
        assertThat(value.getArray("value").toDoubles()).containsExactly(NaN, 1);
        assertThat(value.getString("alarm.message")).contains("userTag does not change");
        fire("ab", 2);
        assertThat(held.get().asDoubles()).containsOnly(2);
    }

    @Test
    void membersWithoutTagsDoNotPassForOnePulse() {
        create("ca://x,ca://y", "align=tag");
        Structure value = whileRepeating(() -> clock.advance(PAST_TIMEOUT), getAsync("fresh=true"));
        assertThat(value.getArray("value").toDoubles()).containsExactly(NaN, NaN);
        assertThat(value.getString("alarm.message")).contains("no userTag");
    }

    @ParameterizedTest
    @CsvSource({"3600000", "-3600000", "5"})
    void aMemberWithAWrongClockDoesNotDisplaceTheOthers(long offsetMillis) throws InterruptedException {
        create("a,b,c", "align=time");
        watch("");
        for (int number = 2; number <= 4; number++) {
            publish('c', number, START.plusMillis(10L * number + offsetMillis), number);
            fire("ab", number);
        }
        clock.advance(PAST_TIMEOUT);
        for (int number = 2; number <= 4; number++) {
            assertThat(update()).containsExactly(number, number, NaN);
        }
        pulse = 4;
        soon().until(() -> {
            fire("abc", ++pulse);
            double[] values = update();
            assertThat(values[0]).isNotNaN();
            return values[2] == values[0];
        });
    }

    @Test
    void aLostIocIsMarkedAtOnceAndHoldsUpNoPulse() throws InterruptedException {
        create("a,pva://x", "align=time");
        watch("");
        clock.advance(Duration.ofSeconds(1));
        far.close();
        assertThat(update()).containsExactly(1, NaN);
        fire("a", 2);
        assertThat(update()).containsExactly(2, NaN);
    }

    @Test
    void aSlowMonitorSkipsPulsesAndEndsOnTheLatest() throws InterruptedException {
        create("a,b", "align=time");
        watch(",rate=20");
        IntStream.rangeClosed(2, 8).forEach(number -> fire("ab", number));
        assertThat(update()).containsOnly(6);
        clock.advance(Duration.ofSeconds(1));
        assertThat(update()).containsOnly(8);
    }

    @ParameterizedTest
    @CsvSource({"none", "tag"})
    void theNextReadingsHaveAMeanAndASpread(String align) {
        create("a,pva://x", "align=" + align);
        Runnable alternate = () -> {
            pulse++;
            publish('a', 1e9 + 2 * (pulse % 2), START.plusSeconds(pulse), pulse);
            publish('x', 5, START.plusSeconds(pulse), pulse);
        };
        Structure value = whileRepeating(alternate, getAsync("next=4"));
        assertThat(value.getArray("value").toDoubles()).containsExactly(new double[] {1e9 + 1, 5}, within(1e-6));
        assertThat(value.getArray("spread").toDoubles())
                .containsExactly(new double[] {Math.sqrt(4 / 3.0), 0}, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"none", "time"})
    void neitherAReadingOnItsWayNorAnOldOneOfAFastClockIsNext(String align) {
        // Those of b are stamped in the future, and stand still. Those of a arrive, with stamps from the past.
        clock.advance(Duration.ofDays(1));
        publish('b', 1, START.plus(Duration.ofDays(365)), 1);
        create("a,b", "align=" + align);
        Runnable step = () -> {
            fire("a", ++pulse);
            clock.advance(Duration.ofSeconds(1));
        };
        Structure value = whileRepeating(step, getAsync("next=1"));
        assertThat(value.getArray("value").toDoubles()).containsExactly(NaN, NaN);
        assertThat(value.getString("alarm.message")).contains("no new reading");
    }

    @Test
    void getsThatOverlapOnOneChannelEachHaveTheirOwnAnswer() {
        create("a,b", "align=tag");
        var gets = IntStream.range(0, 20)
                .mapToObj(i -> getAsync("next=" + (1 + i % 2)))
                .toList();
        for (int i = 0; i < gets.size(); i++) {
            Structure value = whileRepeating(() -> fire("ab", ++pulse), gets.get(i));
            assertThat(value.getArray("spread").length()).isEqualTo(2 * (i % 2));
        }
    }

    @ParameterizedTest
    @CsvSource({"a ca://x pva://x, mm, 3", "a ca://y, mm, -1", "c pva://x, '', 3"})
    void unitsAndPrecisionAreThoseThatAllMembersHave(String pvs, String units, int precision) {
        create(pvs);
        for (String options : List.of("fresh=true", "fresh=true", "fresh=false")) {
            assertThat(get(options).getStructure("display").toMap())
                    .isEqualTo(Map.of("units", units, "precision", precision));
        }
        assertThat(client.get("ca://g", Options.DEFAULT.withMetadata())
                        .metadata()
                        .units())
                .isEqualTo(units);
    }

    @Test
    void aKeptGatherStaysAligned() throws IOException {
        create("a,b", "align=time", "tolerance=1e-7", "keep=true");
        host.close();
        host = startHost();
        Structure value = whileRepeating(() -> clock.advance(PAST_TIMEOUT), getAsync("fresh=true"));
        assertThat(value.getArray("isConnected").toList()).containsExactlyInAnyOrder(true, false);
    }

    @Test
    void wrongSettingsAreRefused() {
        assertThatThrownBy(() -> create("a", "align=pulse")).hasMessageContaining("align is time, tag or none");
        assertThatThrownBy(() -> create("a", "tolerance=1")).hasMessageContaining("goes with align=time");
        create("a", "type=any");
        assertThatThrownBy(() -> get("next=2")).hasMessageContaining("type=double");
        assertThatThrownBy(() -> get("next=-1")).hasMessageContaining("whole number");
        assertThatThrownBy(() -> get("next=soon")).hasMessageContaining("next: ");
    }
}

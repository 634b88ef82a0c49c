package io.kicker.ioc.internal.record.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldWriter;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProcessingTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void recordsThatTriggerEachOtherForEverDoNotHoldTheirCaller() {
        rig.start("""
                record(event, again) { field(VAL, go) field(SCAN, Event) field(EVNT, go) field(FLNK, turns) }
                record(calc, turns) { field(CALC, "VAL+1") }
                """);

        assertThat(rig.process("again")).isCompleted();
        double soFar = rig.number("turns");
        rig.advance(0.002);

        assertThat(rig.number("turns")).isGreaterThan(soFar);
    }

    @Test
    void aScanOfManyRecordsIsDoneInPhaseOrderWhenTheClockHasMoved() {
        rig.start(IntStream.rangeClosed(1, 5000)
                .mapToObj(i ->
                        "record(calc, r%d) { field(SCAN, \"1 second\") field(PHAS, %d) field(INPA, r%d) field(CALC, \"A+1\") }"
                                .formatted(i, -i, i + 1))
                .collect(Collectors.joining("\n", "record(ai, r5001) { field(VAL, 0) }", "")));

        rig.advance(0.999);
        assertThat(rig.number("r1")).isZero();
        rig.advance(0.001);
        assertThat(rig.number("r1")).isEqualTo(5000);
    }

    @Test
    void aSiteCanDeclareItsOwnScanRatesAndPauseThem() {
        rig.start("""
                menu(menuScan) {
                    choice(a, "Passive") choice(b, "Event") choice(c, "I/O Intr") choice(d, "2 minutes") choice(e, "20 Hz")
                }
                record(calc, slow) { field(SCAN, "2 minutes") field(CALC, "VAL+1") }
                record(calc, fast) { field(SCAN, "20 Hz") field(CALC, "VAL+1") }
                record(calc, paused) { field(PINI, PAUSED) field(CALC, "VAL+1") }
                """);

        rig.advance(240);
        rig.database.pause();
        rig.advance(240);
        rig.database.start();
        rig.advance(1);

        assertThat(List.of(rig.number("slow"), rig.number("fast"), rig.number("paused")))
                .containsExactly(2.0, 4820.0, 1.0);
    }

    @Test
    void aPiniThatIsSetWhileRunningCountsAtTheNextPause() {
        rig.start("record(calc, count) { field(CALC, \"VAL+1\") }");

        assertThat(rig.put("count.PINI", "PAUSE")).isCompleted();
        rig.database.pause();

        assertThat(rig.number("count")).isEqualTo(1);
    }

    @Test
    void aRecordThatWasDeletedAndDefinedAgainIsListedOnce() {
        rig.start("record(ai, a) {} record(ai, b) { alias(c) } record(\"#\", a) {} record(bo, a) {}");

        assertThat(rig.database.engine().directory().records()).hasToString("[b, a]");
    }

    @Test
    void anAlarmFilterLetsAShortExcursionPassAndShowsALastingOne() {
        rig.start("record(ai, t) { field(SCAN, \"1 second\") field(HIGH, 10) field(HSV, MINOR) field(AFTC, 5) }");
        rig.put("t", 1).join();
        rig.advance(2);

        rig.put("t", 11).join();
        rig.advance(5);
        assertThat(rig.alarm("t")).isEqualTo(Alarm.NONE);

        rig.advance(1);
        assertThat(rig.alarm("t").condition()).isEqualTo(Condition.HIGH);
    }

    @Test
    void aPutThatWaitsItsTurnIsDroppedWhenItsChannelCloses() {
        rig.start("record(calcout, c) { field(CALC, \"A+B\") field(ODLY, 1) }");
        CompletableFuture<Void> first = rig.put("c.A", 1);
        CompletableFuture<Void> dropped = rig.put("c.B", 10);
        CompletableFuture<Void> last = rig.put("c.A", 2);

        rig.channel("c.B").close();
        rig.advance(1);
        assertThat(first).isCompleted();
        assertThat(last).isNotDone();
        rig.advance(1);

        assertThat(dropped).isCompletedExceptionally();
        assertThat(last).isCompleted();
        assertThat(rig.number("c")).isEqualTo(2);
    }

    @Test
    void onlySoManyPutsMayWaitForOneRecord() {
        rig.start("record(calcout, c) { field(ODLY, 1) }");
        for (int i = 0; i <= Settings.ofProcess().get(FieldWriter.WAITING); i++) {
            assertThat(rig.put("c.A", i)).isNotDone();
        }

        assertThatThrownBy(() -> rig.put("c.A", 0))
                .hasMessage("10,000 puts (EPICS_KICKER_MAX_WAITING_PUTS) already wait for c");
    }

    @Test
    void aSubscriberThatThrowsAffectsNoOther() {
        rig.start("record(ao, x)");
        List<Double> seen = new ArrayList<>();
        rig.channel("x").monitor(Events.VALUE, Request.DEFAULT, sample -> seen.add(sample.getDouble()));
        rig.channel("x").monitor(Events.VALUE, Request.DEFAULT, sample -> {
            throw new IllegalStateException("as the test intends");
        });

        rig.put("x", 3).join();

        assertThat(seen).containsExactly(0.0, 3.0);
        assertThat(rig.alarm("x")).isEqualTo(Alarm.NONE);
    }

    @Test
    void noProcessingIsLostWhileLinksAreChangedFromSeveralThreads() {
        int threads = 4;
        int each = 200;
        var text = new StringBuilder("record(calc, total) { field(CALC, \"VAL+1\") }");
        IntStream.range(0, threads * each)
                .forEach(i -> text.append("record(ai, r").append(i).append(")\n"));
        rig.start(text.toString());

        var workers = IntStream.range(0, threads)
                .mapToObj(thread -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = thread * each; i < (thread + 1) * each; i++) {
                                rig.put("r" + i + ".INP", "r" + (i + each + 1) % (threads * each))
                                        .join();
                                rig.put("r" + i + ".FLNK", "total").join();
                                for (int turn = 0; turn < 50; turn++) {
                                    rig.process("r" + i).join();
                                }
                            }
                        },
                        task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new);

        assertThat(CompletableFuture.allOf(workers)).succeedsWithin(Duration.ofMinutes(1));
        assertThat(rig.number("total")).isEqualTo(threads * each * 50);
    }

    @Test
    void scalarsAreReadWrittenProcessedAndPostedWithoutAllocating() {
        rig.start("""
                record(ao, set) { field(OUT, "copy PP") field(FLNK, sum) field(HIGH, 5) field(HSV, MINOR) }
                record(longin, copy)
                record(calc, sum) { field(INPA, "copy PP MS") field(INPB, set) field(CALC, "A+B") }
                """);
        RecordChannel set = rig.channel("set");
        RecordChannel sum = rig.channel("sum");
        var updates = new AtomicInteger();
        sum.monitor(Events.ALL, Request.DEFAULT, update -> updates.incrementAndGet());
        var sample = new Sample();
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int rounds = 10_000;
        long before = 0;
        for (int i = -10; i < rounds; i++) {
            before = i == 0 ? threads.getCurrentThreadAllocatedBytes() : before;
            set.put(sample.setDouble(i & 7), i % 2 == 0 ? Request.BLOCKING : Request.DEFAULT);
            sum.process();
            sum.read(sample);
            sum.metadata();
        }

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(rounds);
        assertThat(updates.get()).isGreaterThan(rounds);
    }

    @Test
    void aChangeWithoutTheLockFailsAnAssertion() {
        try (Rig other = new Rig().start("record(ao, x)")) {
            DbRecord record =
                    Objects.requireNonNull(other.database.engine().directory().findToLoad("x"));
            assertThatExceptionOfType(AssertionError.class)
                    .isThrownBy(() -> record.setUndefined(false))
                    .withMessage("x is not locked");
            record.locked(self -> self.setUndefined(false));
            assertThat(record.isUndefined()).isFalse();
        }
    }
}

package io.kicker.ioc.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ClockTest {
    private final List<Long> ran = new CopyOnWriteArrayList<>();

    @Test
    void aManualClockRunsEachTaskAtItsDeadline() {
        var clock = new ManualClock(Instant.ofEpochSecond(100));
        Runnable note = () -> ran.add(clock.nanoTime());
        clock.scheduleAt(30, note);
        clock.scheduleAt(10, () -> clock.schedule(Duration.ofNanos(5), note));
        clock.scheduleAt(20, note).cancel();
        clock.scheduleAt(41, note);
        clock.advance(Duration.ofNanos(40));
        assertThat(ran).containsExactly(15L, 30L);
        assertThat(clock.epochNanos()).isEqualTo(100_000_000_040L);
    }

    @Test
    void aFastClockAndItsThreadsGetThroughADayInMoments() {
        try (var clock = new SystemClock(1e6)) {
            long start = clock.epochNanos();
            clock.onThread("other").schedule(Duration.ofDays(1), () -> ran.add(clock.epochNanos() - start));
            await().until(() -> !ran.isEmpty());
            assertThat(Duration.ofNanos(ran.get(0))).isGreaterThanOrEqualTo(Duration.ofDays(1));
        }
    }

    @Test
    void theSystemClockWakesForAnEarlierTaskAndOutlivesOneThatThrows() {
        try (var clock = new SystemClock()) {
            clock.schedule(Duration.ofDays(1), () -> ran.add(0L));
            clock.schedule(Duration.ZERO, () -> {
                throw new IllegalStateException("thrown on purpose");
            });
            clock.schedule(Duration.ofMillis(1), () -> ran.add(1L));
            await().untilAsserted(() -> assertThat(ran).containsExactly(1L));
        }
    }
}

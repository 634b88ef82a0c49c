package io.kicker.ioc.time;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.pvdata.TimeStamps;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TimeOfDayTest {
    private long nanos;
    private long origin = 1_700_000_000_000_000_007L;
    private long tick = 1;
    private long readingNanos = 40;
    private int readings;
    private final TimeOfDay time = new TimeOfDay(this::readSystem, () -> nanos);

    private long readSystem() {
        readings++;
        long now = (origin + nanos) / tick * tick;
        nanos += readingNanos;
        return now;
    }

    /** Takes a stamp each microsecond, and gives how far the worst was behind the true time. */
    private long stamp(int count) {
        long last = 0;
        long lag = 0;
        for (int i = 0; i < count; i++) {
            long truth = origin + nanos;
            long stamp = time.epochNanos();
            assertThat(stamp).isBetween(last, truth);
            lag = Math.max(lag, truth - stamp);
            last = stamp;
            nanos += 1000;
        }
        return lag;
    }

    @Test
    void stampsInQuickSuccessionAreCountedOnFromFewReadings() {
        assertThat(stamp(1000)).isEqualTo(readingNanos);
        assertThat(readings).isEqualTo(10);
    }

    @Test
    void aStepShowsWithinATenthOfAMillisecond() {
        stamp(1);
        origin -= 3_600_000_000_000L;
        nanos += 100_000;
        assertThat(stamp(10)).isEqualTo(readingNanos);
    }

    @Test
    void anInterruptedReadingIsNotCountedOnFrom() {
        readingNanos = 50_000;
        assertThat(stamp(100)).isZero();
    }

    @Test
    void aCoarseClockNeverGoesBack() {
        tick = 1_000_000;
        stamp(3000);
        assertThat(readings).isEqualTo(3000);
    }

    @Test
    void itIsTheTimeOfTheSystem() {
        var real = new TimeOfDay();
        for (int i = 0; i < 10_000; i++) {
            long before = TimeStamps.toNanos(Instant.now());
            long stamp = real.epochNanos();
            assertThat(stamp).isBetween(before - 250, TimeStamps.toNanos(Instant.now()));
        }
    }
}

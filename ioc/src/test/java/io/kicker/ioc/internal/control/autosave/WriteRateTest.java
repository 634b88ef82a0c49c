package io.kicker.ioc.internal.control.autosave;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class WriteRateTest {
    /** The seconds of the first 100 at which a set with a period of 30 s is written. */
    private static List<Integer> writes(IntUnaryOperator valueAtSecond) {
        var rate = new WriteRate(Duration.ofSeconds(30), 0);
        var seconds = new ArrayList<Integer>();
        List<Object> saved = List.of();
        for (int second = 1; second <= 100; second++) {
            long now = Duration.ofSeconds(second).toNanos();
            List<Object> values = List.of(valueAtSecond.applyAsInt(second));
            if (rate.mayWrite(now) && rate.admits(values, !values.equals(saved), now)) {
                seconds.add(second);
                saved = values;
            }
        }
        return seconds;
    }

    @Test
    void aSetThatKeepsChangingIsWrittenOnceInItsPeriod() {
        assertThat(writes(second -> second)).containsExactly(1, 2, 32, 62, 92);
        assertThat(writes(second -> second / 5)).containsExactly(1, 5, 10, 40, 70, 100);
    }

    @Test
    void changesAfterQuietAreWrittenAtOnce() {
        List<Integer> puts = List.of(3, 6, 50, 53, 60);
        assertThat(writes(second ->
                        (int) puts.stream().filter(put -> put <= second).count()))
                .containsExactly(1, 3, 6, 50, 53, 60);
    }

    @Test
    void theEndOfARampIsWrittenWithinTwoSeconds() {
        assertThat(writes(second -> Math.min(Math.max(second, 40), 50))).containsExactly(1, 41, 51);
    }
}

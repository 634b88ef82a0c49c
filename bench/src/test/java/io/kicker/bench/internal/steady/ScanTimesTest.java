package io.kicker.bench.internal.steady;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.bench.internal.result.RowMetric;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScanTimesTest {
    private final ScanTimes scans = new ScanTimes();
    private final Map<RowMetric, Double> figures = new HashMap<>();

    private void scan(int count, long millis) {
        scans.add(count, Instant.ofEpochMilli(1_000_000 + millis));
    }

    @Test
    void aStallShowsAsJitterAndAsMissedScans() {
        scans.add(0, Instant.EPOCH);
        scan(1, 0);
        scan(2, 102);
        scan(3, 400);
        scan(4, 500);
        scans.report(figures::put);

        assertThat(figures).isEqualTo(Map.of(ScanTimes.WORST, 198.0, ScanTimes.MEDIAN, 2.0, ScanTimes.MISSED, 40.0));
    }

    @Test
    void anUpdateThatWasLeftOutOrRepeatedIsNoMissedScan() {
        scan(1, 0);
        scan(1, 0);
        scan(4, 300);
        scans.report(figures::put);

        assertThat(figures.values()).containsOnly(0.0);
    }
}

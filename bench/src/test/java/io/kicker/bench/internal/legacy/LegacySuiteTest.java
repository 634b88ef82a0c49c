package io.kicker.bench.internal.legacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.Finding;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.Rows;
import io.kicker.bench.internal.server.Placement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LegacySuiteTest {
    private final LegacySuite suite = new LegacySuite();

    @Test
    void publishedFiguresBecomeMessagesPerSecond() {
        var rows = new Rows(suite.fixedRows(false));
        assertThat(rate(rows, "fnp-bisync", 6, "published")).isEqualTo(12);
        assertThat(rate(rows, "dxu-ways", 2, "published")).isEqualTo(500);
        for (PaperTestPoint each : PaperTestPoint.all()) {
            assertThat(rate(rows, each.test(), each.size(), "simulated"))
                    .isCloseTo(rate(rows, each.test(), each.size(), "published"), withinPercentage(10));
        }
    }

    private static double rate(Rows rows, String test, int size, String source) {
        return rows.get(new RowKey(test, "paper", size, source), LegacySuite.RATE)
                .orElseThrow()
                .value();
    }

    @Test
    void aLinkThatStraysFromItsPredictionIsContradicted() {
        assertThat(suite.section(List.of(link("wan CA", 97), link("wan PVA", 80)), Placement.UNPINNED)
                        .findings())
                .map(Finding::verdict)
                .containsExactly(Finding.Verdict.HOLDS, Finding.Verdict.CONTRADICTED);
    }

    private static Row link(String series, double rate) {
        Map<String, Estimate> metrics = Map.of(
                LegacySuite.RATE.key(), Estimate.of(List.of(rate - 1, rate, rate + 1)),
                LegacySuite.PREDICTED.key(), Estimate.exactly(100));
        return new Row(new RowKey("links", series, 1, "kicker+link"), Row.Status.OK, null, metrics, List.of());
    }
}

package io.kicker.bench.shared.report;

import static io.kicker.bench.internal.result.Samples.failed;
import static io.kicker.bench.internal.result.Samples.results;
import static io.kicker.bench.internal.result.Samples.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.shared.report.Comparison.Change;
import io.kicker.bench.shared.report.Comparison.Kind;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Row USUAL = row("CA", 1, "kicker", 100, 102, 98, 101, 99);

    private static Comparison against(Row newer) {
        return Comparison.of(results(USUAL), results(newer), Comparison.USUAL_THRESHOLD_PERCENT);
    }

    @Test
    void aHalvedRateIsARegression() {
        Comparison comparison = against(row("CA", 1, "kicker", 50, 51, 49, 52, 48));
        assertThat(comparison.changes()).extracting(Change::row).containsExactly("array/get/CA/1/kicker");
        assertThat(comparison.hasRegression()).isTrue();
    }

    @Test
    void aDoubledRateIsListedButIsNoRegression() {
        Comparison comparison = against(row("CA", 1, "kicker", 200, 204, 196, 202, 198));
        assertThat(comparison.changes()).extracting(Change::kind).containsExactly(Kind.FASTER);
        assertThat(comparison.hasRegression()).isFalse();
    }

    @Test
    void aDropWithinTheScatterIsNotListed() {
        Comparison comparison = against(row("CA", 1, "kicker", 20, 110, 40, 100, 35));
        assertThat(comparison.compared()).isOne();
        assertThat(comparison.changes()).isEmpty();
    }

    @Test
    void aSteadyButSmallDropIsListedOnlyUnderALowerThreshold() {
        Row slower = row("CA", 1, "kicker", 88, 89, 87, 88, 88);
        assertThat(against(slower).changes()).isEmpty();
        assertThat(Comparison.of(results(USUAL), results(slower), 5).hasRegression())
                .isTrue();
    }

    @Test
    void aRowThatNowFailsIsARegressionAndOneThatRecoversIsNot() {
        Row broken = failed("CA", 1, "kicker", "wrong reply");
        assertThat(against(broken).changes())
                .containsExactly(new Change(
                        "array/get/CA/1/kicker",
                        Kind.FAILS,
                        USUAL.get(RowMetric.RATE).orElseThrow().value(),
                        null,
                        "wrong reply"));
        assertThat(Comparison.of(results(broken), results(USUAL), 25).hasRegression())
                .isFalse();
    }

    @Test
    void whatCannotBeComparedIsSaid() {
        assertThat(against(row("CA", 1, "other", 1, 1, 1)).notes())
                .singleElement()
                .asString()
                .contains("lacks: 1");
        assertThat(against(row("CA", 1, "kicker", 1)).notes())
                .singleElement()
                .asString()
                .contains("too few rounds");
    }
}

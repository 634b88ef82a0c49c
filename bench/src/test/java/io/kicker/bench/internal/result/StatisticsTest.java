package io.kicker.bench.internal.result;

import static io.kicker.bench.internal.result.Samples.estimate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kicker.bench.internal.result.Finding.Verdict;
import io.kicker.bench.internal.suite.Findings;
import java.util.ArrayList;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    private final Random random = new Random(1);

    private Estimate noisy(double truth, double scatter, int rounds) {
        return estimate(DoubleStream.generate(() -> truth * Math.exp(scatter * random.nextGaussian()))
                .limit(rounds)
                .toArray());
    }

    @Test
    void theIntervalIsStudentsOnLogarithms() {
        Estimate rate = estimate(50, 100, 200);
        double factor = Math.pow(2, 4.302653 / Math.sqrt(3));
        assertThat(rate.value()).isCloseTo(100, within(1e-9));
        assertThat(rate.low()).isCloseTo(100 / factor, within(1e-3));
        assertThat(rate.high()).isCloseTo(100 * factor, within(1e-3));
    }

    @Test
    void samplesOfZeroAreAveragedPlainly() {
        Estimate allocated = estimate(0, 0, 3);
        assertThat(allocated.value()).isEqualTo(1);
        assertThat(allocated.low()).isZero();
    }

    @Test
    void oneRoundHasNoErrorBarAndDecidesNothing() {
        assertThat(estimate(5).high()).isNull();
        Ratio ratio = Ratio.of(estimate(500), estimate(5, 5.1, 4.9));
        assertThat(ratio.liesBetween(1, Double.POSITIVE_INFINITY)).isEqualTo(Verdict.UNDECIDED);
    }

    @Test
    void theIntervalOfARatioHoldsTheTruthNineteenTimesInTwenty() {
        long hits = IntStream.range(0, 2000)
                .mapToObj(i -> Ratio.of(noisy(300, 0.3, 5), noisy(100, 0.05, 8)))
                .filter(ratio -> ratio.low() <= 3 && 3 <= ratio.high())
                .count();
        assertThat(hits).isBetween(1860L, 1940L);
    }

    @Test
    void aPublishedFigureAddsNoUncertainty() {
        Estimate measured = estimate(90, 100, 110);
        assertThat(Ratio.of(measured, Estimate.exactly(10)).high()).isCloseTo(measured.high() / 10, within(1e-9));
    }

    @Test
    void aVerdictNeedsTheWholeIntervalOnOneSide() {
        assertThat(levelWith(0.9, 1.2)).isEqualTo(Verdict.HOLDS);
        assertThat(levelWith(1.1, 1.4)).isEqualTo(Verdict.UNDECIDED);
        assertThat(levelWith(1.3, 1.4)).isEqualTo(Verdict.CONTRADICTED);
        assertThat(levelWith(0.5, 0.7)).isEqualTo(Verdict.CONTRADICTED);
    }

    private static Verdict levelWith(double low, double high) {
        var found = new ArrayList<Finding>();
        new Findings.Evidence(
                        Optional.of(new MarkedRatio(new Ratio((low + high) / 2, low, high), Set.of())),
                        "s",
                        "a over b",
                        found::add)
                .level("level");
        return found.get(0).verdict();
    }

    @Test
    void figuresHaveThreeDigits() {
        assertThat(DoubleStream.of(0.012345, 1, 99.96, 999.7, 1234567).mapToObj(NumberText::of))
                .containsExactly("0.0123", "1", "100", "1,000", "1,230,000");
    }
}

package io.kicker.bench.shared;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.suite.Case;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunScheduleTest {
    private final RunSchedule schedule =
            new RunSchedule(List.of(new RunSchedule.Share(100, 10), new RunSchedule.Share(200, 30)), 700);

    @Test
    void suitesShareTheSpareTimeByTheLengthOfTheirRoundsAndTheLastGetsTheRest() {
        assertThat(schedule.deadline(100)).isEqualTo(200);
        schedule.endSuite();
        assertThat(schedule.deadline(310)).isEqualTo(700);
    }

    @Test
    void aRunThatIsSlowerThanExpectedKeepsTheTimeForTheLaterSuites() {
        schedule.took(100, 500);
        assertThat(schedule.deadline(400)).isEqualTo(400);
    }

    @Test
    void aRowGoesOnUntilItsIntervalIsTight() {
        var result = new CaseResult(Case.of("get", LoopbackBenchmark.class, "exchange"), RowMetric.RATE);
        int rounds = 0;
        do {
            result.add(Map.of(RowMetric.RATE, rounds++ % 2 == 0 ? 100.0 : 120.0));
        } while (result.isWide() && rounds < 100);

        assertThat(rounds).isBetween(9, 12);
        assertThat(result.row().orElseThrow().get(RowMetric.RATE).orElseThrow().error())
                .isLessThanOrEqualTo(0.07);
    }
}

package io.kicker.bench.shared;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.Placement;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.workload.ArraySuite;
import io.kicker.bench.shared.report.Effort;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SuiteRunTest {
    @Test
    void aSlowRowWaitsUntilTheOthersHaveHadTheirTime() {
        List<Case> cases = LongStream.of(1, 2, 3)
                .mapToObj(Case.of("get", LoopbackBenchmark.class, "exchange")::at)
                .toList();
        var run = new SuiteRun(new ArraySuite(), cases, Effort.FULL, Placement.UNPINNED);
        List<SuiteRun.Turn> round = run.furtherTurns().subList(0, 3);
        round.forEach(turn -> turn.entry().add(Map.of(RowMetric.RATE, 100.0)));
        round.get(0).entry().spend(1);
        round.get(1).entry().spend(1);
        round.get(2).entry().spend(10);

        assertThat(round).map(run::deserves).containsExactly(true, true, false);

        round.get(0).entry().spend(3);
        round.get(1).entry().spend(3);
        assertThat(round).map(run::deserves).containsExactly(true, true, true);
    }
}

package io.kicker.bench.shared;

import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.shared.report.Effort;
import io.kicker.bench.shared.report.Results;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs with the shortest of turns, and their rows. */
final class Runs {
    static final Run.Progress QUIET = (doing, done, left) -> {};

    private Runs() {}

    static Run run(ServerList serverList, int rounds, String rows) {
        return new Run(Suites.all(), serverList, new Effort(true, rounds, 0.01, 0), name -> name.matches(rows));
    }

    static Map<String, Row> byName(Results results) {
        return results.suites().stream()
                .flatMap(suite -> suite.rows().stream().map(row -> Map.entry(suite.name() + "/" + row.key(), row)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    static double value(Row row, RowMetric metric) {
        return row.get(metric).orElseThrow().value();
    }
}

package io.kicker.bench.shared;

import io.kicker.bench.internal.harness.CpuClock;
import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Section;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.bench.shared.report.Effort;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One suite's turns, in their order, and what they have given. */
final class SuiteRun {
    private static final Logger LOG = LoggerFactory.getLogger(SuiteRun.class);

    /** Two rounds, since a second connection can undo a JIT compiler's assumptions. */
    private static final int WARM_UP_ROUNDS = 2;

    /** A guess at what connecting costs, for the time left. */
    private static final double SETTING_UP_SECONDS = 0.08;

    private static final Duration SETTLING = Duration.ofMillis(500);

    private final Suite suite;
    private final Effort effort;
    private final List<CaseResult> entries;
    private final List<Turn> turns = new ArrayList<>();

    /** The warm-up is round 0. Its turns have no limit to measure, and their figures are dropped. */
    record Turn(CaseResult entry, double seconds, int round, Optional<LoopbackLimit> limit) {
        String label() {
            return round == 0 ? "warm-up" : "round " + round;
        }

        double expectedSeconds() {
            if (entry.measured().isShot()) {
                return seconds;
            }
            return SETTING_UP_SECONDS + seconds * (1 + Trial.LEAD_IN + (limit.isPresent() ? LoopbackLimit.LENGTH : 0));
        }
    }

    SuiteRun(Suite suite, List<Case> cases, Effort effort) {
        this.suite = suite;
        this.effort = effort;
        entries = cases.stream().map(CaseResult::new).toList();
        for (int round = 0; round < WARM_UP_ROUNDS && effort.warmUpSeconds() > 0; round++) {
            for (CaseResult entry : inOrder(round)) {
                if (!entry.measured().isShot()) {
                    turns.add(new Turn(entry, warmUpTurn(entry), 0, Optional.empty()));
                }
            }
        }
        for (int round = 0; round < effort.rounds(); round++) {
            var limit = Optional.of(new LoopbackLimit(effort.turnSeconds()));
            for (CaseResult entry : inOrder(round)) {
                Case measured = entry.measured();
                if (round < measured.mostRounds()) {
                    double seconds = measured.length() * (measured.isShot() ? 1 : effort.turnSeconds());
                    turns.add(new Turn(entry, seconds, round + 1, limit));
                }
            }
        }
    }

    private double warmUpTurn(CaseResult entry) {
        int sharing = entriesOf(entry.measured().server()).size();
        return suite.warmUpShare() * effort.warmUpSeconds() / WARM_UP_ROUNDS / sharing / (1 + Trial.LEAD_IN);
    }

    /** Rows that will be compared run next to each other, and another goes first in each round. */
    private List<CaseResult> inOrder(int round) {
        var groups = new LinkedHashMap<RowKey, List<CaseResult>>();
        for (CaseResult entry : entries) {
            RowKey testAndSize = entry.measured().key().in("").on("");
            groups.computeIfAbsent(testAndSize, unused -> new ArrayList<>()).add(entry);
        }
        groups.values().forEach(group -> Collections.rotate(group, -round));
        return groups.values().stream().flatMap(List::stream).toList();
    }

    private List<CaseResult> entriesOf(MeasuredServer server) {
        return entries.stream()
                .filter(entry -> entry.measured().server().equals(server))
                .toList();
    }

    String name() {
        return suite.name();
    }

    List<Turn> turns() {
        return turns;
    }

    /** Starts the turn's server if need be. One that does not start ends all its rows. */
    Optional<RunningServer> serverFor(Turn turn, Workspace workspace) {
        MeasuredServer server = turn.entry().measured().server();
        try {
            return Optional.of(workspace.target(server));
        } catch (RuntimeException e) {
            entriesOf(server).forEach(each -> each.end(statusAfter(e), reasonOf(e)));
            return Optional.empty();
        }
    }

    /** A failure ends the turn's row, or all its server's rows if the server has ended or hangs. */
    void take(Turn turn, RunningServer target) {
        CaseResult entry = turn.entry();
        RowKey key = entry.measured().key();
        MeasuredServer server = entry.measured().server();
        try {
            target.checkAlive();
            long start = System.nanoTime();
            Map<RowMetric, Double> metrics = Trial.run(entry.measured(), target, turn.seconds());
            long millis = (System.nanoTime() - start) / 1_000_000;
            LOG.debug("{}, {}: {} ms in all, {} ops/s", turn.label(), key, millis, metrics.get(RowMetric.RATE));
            // What a server still does for this turn, such as freeing channels, must not fall in another's.
            CpuClock.awaitIdle(target.processes(), SETTLING);
            if (turn.limit().isPresent()) {
                turn.limit().get().addTo(metrics, target);
                entry.add(metrics);
            }
        } catch (RuntimeException e) {
            if (statusAfter(e) == Row.Status.FAILED) {
                target.failure().ifPresent(why -> entriesOf(server).forEach(each -> each.end(Row.Status.FAILED, why)));
            }
            entry.end(statusAfter(e), reasonOf(e));
        }
    }

    private static Row.Status statusAfter(RuntimeException failure) {
        LOG.debug("A turn ended early", failure);
        return failure instanceof Unavailable ? Row.Status.SKIPPED : Row.Status.FAILED;
    }

    private static String reasonOf(RuntimeException failure) {
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }

    /** What has been measured so far; empty if that is nothing. */
    Optional<Section> section() {
        var rows = new ArrayList<Row>();
        entries.forEach(entry -> entry.row().ifPresent(rows::add));
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        rows.addAll(0, suite.fixedRows(effort.quick()));
        return Optional.of(suite.section(rows));
    }
}

package io.kicker.bench.shared;

import io.kicker.bench.internal.harness.CpuClock;
import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.result.Section;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.Placement;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.bench.shared.report.Effort;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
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

    /** A guess at what starting a server costs. */
    private static final double STARTING_SECONDS = 1.5;

    /** The loopback limit is measured beside so many rounds. */
    private static final int ROUNDS_WITH_LIMIT = 2;

    /** How many times as long as the median row a row may have had, and still take further turns. */
    private static final double LARGEST_SHARE = 3;

    private final Suite suite;
    private final Effort effort;
    private final Placement placement;
    private final List<CaseResult> entries;
    private @Nullable List<Row> fixedRows;

    /** The warm-up is round 0. Its figures are dropped. */
    record Turn(CaseResult entry, double seconds, int round, Optional<LoopbackLimit> limit) {
        String label() {
            return round == 0 ? "warm-up" : "round " + round;
        }

        /** Whether its length is set by the run, and not by the server. */
        boolean isTimed() {
            return round > 0 && !entry.measured().isShot();
        }

        double expectedSeconds() {
            if (entry.measured().isShot()) {
                return seconds;
            }
            return SETTING_UP_SECONDS + seconds * (1 + Trial.LEAD_IN + (limit.isPresent() ? LoopbackLimit.LENGTH : 0));
        }
    }

    SuiteRun(Suite suite, List<Case> cases, Effort effort, Placement placement) {
        this.suite = suite;
        this.effort = effort;
        this.placement = suite.isPinned() ? placement : Placement.UNPINNED;
        entries = cases.stream()
                .map(each -> new CaseResult(each, suite.leadMetric(each.key().test())))
                .toList();
    }

    /** The warm-up, and then each row's fewest rounds or all that it may have. */
    List<Turn> plannedTurns(boolean fewest) {
        var turns = new ArrayList<Turn>();
        for (int round = 1; round <= WARM_UP_ROUNDS && effort.warmUpSeconds() > 0; round++) {
            for (CaseResult entry : inOrder(round)) {
                if (suite.warmsUp(entry.measured())) {
                    turns.add(new Turn(entry, warmUpTurn(entry), 0, Optional.empty()));
                }
            }
        }
        for (int round = 1; round <= effort.rounds(); round++) {
            turns.addAll(round(round));
        }
        turns.removeIf(turn -> fewest && isFurther(turn));
        turns.sort(Comparator.comparing(turn -> turn.entry().measured().rounds().stage()));
        return turns;
    }

    /** The turns beyond each row's fewest, for those rows to take that still need them. */
    List<Turn> furtherTurns() {
        return IntStream.rangeClosed(1, effort.rounds())
                .boxed()
                .flatMap(round -> round(round).stream())
                .filter(SuiteRun::isFurther)
                .toList();
    }

    /** Whether a further turn is worth its time. A row that is slow to set up must not use up that of the others. */
    boolean deserves(Turn turn) {
        double[] spent = entries.stream()
                .filter(entry -> entry.isWide()
                        && turn.round() <= entry.measured().rounds().most())
                .mapToDouble(CaseResult::spentSeconds)
                .sorted()
                .toArray();
        return turn.entry().isWide() && turn.entry().spentSeconds() <= LARGEST_SHARE * spent[spent.length / 2];
    }

    private static boolean isFurther(Turn turn) {
        return turn.round() > turn.entry().measured().rounds().fewest();
    }

    private List<Turn> round(int round) {
        Optional<LoopbackLimit> limit =
                round <= ROUNDS_WITH_LIMIT ? Optional.of(new LoopbackLimit(effort.turnSeconds())) : Optional.empty();
        var turns = new ArrayList<Turn>();
        for (CaseResult entry : inOrder(round)) {
            Case measured = entry.measured();
            if (round <= measured.rounds().most()) {
                turns.add(new Turn(
                        entry, measured.length() * (measured.isShot() ? 1 : effort.turnSeconds()), round, limit));
            }
        }
        return turns;
    }

    /** What the schedule is to expect of it, if rows stop at their fewest rounds or have all. */
    RunSchedule.Share share(boolean fewest) {
        double starting = STARTING_SECONDS
                * entries.stream()
                        .map(entry -> entry.measured().server())
                        .distinct()
                        .count();
        // The other servers are likely to be C programs, which have no warm-up.
        String first = entries.get(0).measured().server().name();
        double planned = plannedTurns(fewest).stream()
                .filter(turn -> turn.round() > 0
                        || turn.entry().measured().server().name().equals(first))
                .mapToDouble(Turn::expectedSeconds)
                .sum();
        var further = new HashMap<CaseResult, Double>();
        furtherTurns().forEach(turn -> further.put(turn.entry(), fewest ? turn.expectedSeconds() : 0));
        double round =
                further.values().stream().mapToDouble(Double::doubleValue).sum();
        return new RunSchedule.Share(starting + planned, suite.spareTimeShare() * round);
    }

    private double warmUpTurn(CaseResult entry) {
        long sharing = entriesOf(entry.measured().server()).stream()
                .filter(each -> suite.warmsUp(each.measured()))
                .count();
        return suite.warmUpShare() * effort.warmUpSeconds() / WARM_UP_ROUNDS / sharing / (1 + Trial.LEAD_IN);
    }

    /** Rows that will be compared run next to each other, and another goes first in each round. */
    private List<CaseResult> inOrder(int round) {
        var groups = new LinkedHashMap<RowKey, List<CaseResult>>();
        for (CaseResult entry : entries) {
            RowKey testAndSize = entry.measured().key().in("").on("");
            groups.computeIfAbsent(testAndSize, unused -> new ArrayList<>()).add(entry);
        }
        groups.values().forEach(group -> Collections.rotate(group, 1 - round));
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

    Placement placement() {
        return placement;
    }

    List<RowKey> keys() {
        return entries.stream().map(entry -> entry.measured().key()).toList();
    }

    /** Fails every row that is still open. */
    void abandon(Throwable failure) {
        LOG.debug("A suite ended early", failure);
        entries.forEach(entry -> entry.end(Row.Status.FAILED, reasonOf(failure)));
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
            if (isNeedlessWarmUp(turn, target)) {
                return;
            }
            long start = System.nanoTime();
            Map<RowMetric, Double> metrics = Trial.run(entry.measured(), target, turn.seconds());
            long millis = (System.nanoTime() - start) / 1_000_000;
            LOG.debug("{}, {}: {} ms in all, {} ops/s", turn.label(), key, millis, metrics.get(RowMetric.RATE));
            // What a server still does for this turn, such as freeing channels, must not fall in another's.
            CpuClock.awaitIdle(target.processes(), SETTLING);
            if (turn.round() > 0) {
                turn.limit().ifPresent(limit -> limit.addTo(metrics, target));
                entry.add(metrics);
                entry.spend((System.nanoTime() - start) / 1e9);
            }
        } catch (RuntimeException e) {
            if (statusAfter(e) == Row.Status.FAILED) {
                target.failure().ifPresent(why -> entriesOf(server).forEach(each -> each.end(Row.Status.FAILED, why)));
            }
            entry.end(statusAfter(e), reasonOf(e));
        }
    }

    /**
     * A server with nothing to compile needs no more than each turn's lead-in. The first is warmed up all the same, since
     * that warms the client up too.
     */
    private boolean isNeedlessWarmUp(Turn turn, RunningServer target) {
        boolean first = turn.entry()
                .measured()
                .server()
                .equals(entries.get(0).measured().server());
        return turn.round() == 0 && !first && !target.needsWarmUp();
    }

    private static Row.Status statusAfter(RuntimeException failure) {
        LOG.debug("A turn ended early", failure);
        return failure instanceof Unavailable ? Row.Status.SKIPPED : Row.Status.FAILED;
    }

    private static String reasonOf(Throwable failure) {
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }

    /** What has been measured so far; empty if that is nothing. */
    synchronized Optional<Section> section() {
        var rows = new ArrayList<Row>();
        entries.forEach(entry -> entry.row().ifPresent(rows::add));
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        if (fixedRows == null) {
            fixedRows = suite.fixedRows(effort.quick());
        }
        rows.addAll(0, fixedRows);
        return Optional.of(suite.section(rows, placement));
    }
}

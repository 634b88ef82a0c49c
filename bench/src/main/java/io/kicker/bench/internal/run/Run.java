package io.kicker.bench.internal.run;

import io.kicker.bench.internal.result.Effort;
import io.kicker.bench.internal.result.Machine;
import io.kicker.bench.internal.result.Results;
import io.kicker.bench.internal.server.Lab;
import io.kicker.bench.internal.server.Lineup;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Suite;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run of some suites, each on freshly started servers. Any thread may {@link #stop} it. */
public final class Run {
    /** How much of the plan must be behind before its real pace counts for as much as the expected one. */
    private static final double SETTLING_SECONDS = 20;

    private final Lineup lineup;
    private final Effort effort;
    private final List<SuiteRun> suites = new ArrayList<>();
    private final CompletableFuture<Boolean> completed = new CompletableFuture<>();
    private @Nullable Lab lab;

    /** {@code only} chooses among the rows by their full names, such as {@code array/get/CA/1000/kicker}. */
    public Run(List<Suite> chosen, Lineup lineup, Effort effort, Predicate<String> only) {
        this.lineup = lineup;
        this.effort = effort;
        for (Suite suite : chosen) {
            List<Case> cases = suite.cases(lineup, effort.quick()).stream()
                    .filter(each -> only.test(suite.name() + "/" + each.key()))
                    .toList();
            if (!cases.isEmpty()) {
                suites.add(new SuiteRun(suite, cases, effort));
            }
        }
    }

    /** The full names of the rows that it would measure. */
    public List<String> rows() {
        return suites.stream()
                .flatMap(suite -> suite.turns().stream().map(turn -> nameOf(suite, turn)))
                .distinct()
                .toList();
    }

    private static String nameOf(SuiteRun suite, SuiteRun.Turn turn) {
        return suite.name() + "/" + turn.entry().measured().key();
    }

    /** Measures until the end or until stopped, and ends every process that it started. */
    public Results execute(Progress progress) {
        Instant started = Instant.now();
        // On a thread of its own, so that a stop need not wait for a server that hangs.
        var worker = new Thread(() -> measure(progress), "bench");
        worker.setDaemon(true);
        worker.start();
        try {
            boolean complete = completed.join();
            return new Results(
                    Objects.requireNonNullElse(Run.class.getPackage().getImplementationVersion(), "(not packaged)"),
                    started.truncatedTo(ChronoUnit.SECONDS).toString(),
                    Duration.between(started, Instant.now()).toSeconds(),
                    complete,
                    Machine.here(),
                    effort,
                    lineup.descriptions(),
                    suites.stream().flatMap(suite -> suite.section().stream()).toList());
        } finally {
            closeLab();
        }
    }

    /** Has {@link #execute} return now, with the rounds that have been measured. */
    public void stop() {
        completed.complete(false);
    }

    private void measure(Progress progress) {
        long start = System.nanoTime();
        double done = 0;
        try {
            for (SuiteRun suite : suites) {
                Lab current = openLab();
                for (SuiteRun.Turn turn : suite.turns()) {
                    if (completed.isDone()) {
                        return;
                    }
                    if (turn.entry().isOpen()) {
                        double elapsed = (System.nanoTime() - start) / 1e9;
                        double left =
                                expectedSecondsFrom(turn) * (elapsed + SETTLING_SECONDS) / (done + SETTLING_SECONDS);
                        String doing = turn.label() + ": " + nameOf(suite, turn);
                        progress.update(doing, elapsed / (elapsed + left), Duration.ofSeconds(Math.round(left)));
                        suite.take(turn, current);
                        done += turn.expectedSeconds();
                    }
                }
                closeLab();
            }
            completed.complete(true);
        } catch (IOException | RuntimeException | Error e) {
            completed.completeExceptionally(e);
        } finally {
            closeLab();
        }
    }

    private double expectedSecondsFrom(SuiteRun.Turn next) {
        return suites.stream()
                .flatMap(suite -> suite.turns().stream())
                .dropWhile(turn -> !turn.equals(next))
                .filter(turn -> turn.entry().isOpen())
                .mapToDouble(SuiteRun.Turn::expectedSeconds)
                .sum();
    }

    private synchronized Lab openLab() throws IOException {
        lab = new Lab(lineup.environment());
        return lab;
    }

    private synchronized void closeLab() {
        if (lab != null) {
            lab.close();
        }
    }
}

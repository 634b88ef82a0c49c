package io.kicker.bench.internal.run;

import io.kicker.bench.internal.result.Effort;
import io.kicker.bench.internal.result.Machine;
import io.kicker.bench.internal.result.Results;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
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

    private final ServerList lineup;
    private final Effort effort;
    private final List<SuiteRun> suites = new ArrayList<>();
    private final CompletableFuture<Boolean> completed = new CompletableFuture<>();
    private double allowedSeconds = Double.POSITIVE_INFINITY;
    private @Nullable Workspace lab;

    /** Hears how far a run has come, before each turn. {@code done} runs from 0 to 1. */
    public interface Progress {
        void update(String doing, double done, Duration left);
    }

    /** {@code only} chooses among the rows by their full names, such as {@code array/get/CA/1000/kicker}. */
    public Run(List<Suite> chosen, ServerList lineup, Effort effort, Predicate<String> only) {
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

    /** Has the suites give up their last rounds alike, as far as is needed to end in time. */
    public Run within(Duration allowed) {
        allowedSeconds = allowed.toMillis() / 1e3;
        return this;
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
        var timetable = new RunSchedule(
                suites.stream().flatMap(suite -> suite.turns().stream()).toList(), allowedSeconds);
        try {
            for (SuiteRun suite : suites) {
                if (!completed.isDone()) {
                    measure(suite, openLab(), timetable, start, progress);
                    closeLab();
                }
            }
            completed.complete(true);
        } catch (IOException | RuntimeException | Error e) {
            completed.completeExceptionally(e);
        } finally {
            closeLab();
        }
    }

    private void measure(SuiteRun suite, Workspace current, RunSchedule timetable, long start, Progress progress) {
        int round = 0;
        for (SuiteRun.Turn turn : suite.turns()) {
            double elapsed = secondsSince(start);
            if (completed.isDone() || (turn.round() > round && !timetable.hasTimeFor(turn, elapsed))) {
                return;
            }
            round = turn.round();
            if (turn.entry().isOpen()) {
                double left = timetable.secondsLeft(turn, elapsed);
                String doing = turn.label() + ": " + nameOf(suite, turn);
                progress.update(doing, elapsed / (elapsed + left), Duration.ofSeconds(Math.round(left)));
                suite.serverFor(turn, current).ifPresent(target -> {
                    long began = System.nanoTime();
                    suite.take(turn, target);
                    timetable.took(turn, secondsSince(began));
                });
            }
        }
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private synchronized Workspace openLab() throws IOException {
        if (completed.isDone()) {
            throw new IOException("the run has been stopped");
        }
        lab = new Workspace(lineup.launch());
        return lab;
    }

    private synchronized void closeLab() {
        if (lab != null) {
            lab.close();
        }
    }
}

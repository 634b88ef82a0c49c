package io.kicker.bench.shared;

import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.bench.shared.report.Effort;
import io.kicker.bench.shared.report.Machine;
import io.kicker.bench.shared.report.Results;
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

    private final ServerList serverList;
    private final Effort effort;
    private final List<SuiteRun> suites = new ArrayList<>();
    private final CompletableFuture<Boolean> completed = new CompletableFuture<>();
    private double allowedSeconds = Double.POSITIVE_INFINITY;
    private @Nullable Workspace workspace;

    /** Hears how far a run has come, before each turn. {@code done} runs from 0 to 1. */
    public interface Progress {
        void update(String doing, double done, Duration left);
    }

    /**
     * Plans a run of the named suites, or of all if there is no name.
     *
     * @param only chooses among the rows by their full names, such as {@code array/get/CA/1000/kicker}
     * @throws IllegalArgumentException if a suite or a server is wrongly named
     */
    public Run(List<String> suiteNames, ServerChoice servers, Effort effort, Predicate<String> only) {
        this(Suites.named(suiteNames), servers.toList(), effort, only);
    }

    Run(List<Suite> chosen, ServerList serverList, Effort effort, Predicate<String> only) {
        this.serverList = serverList;
        this.effort = effort;
        for (Suite suite : chosen) {
            var cases = new ArrayList<Case>();
            suite.plan(new Plan(serverList, effort.quick(), cases));
            cases.removeIf(each -> !only.test(suite.name() + "/" + each.key()));
            if (!cases.isEmpty()) {
                suites.add(new SuiteRun(suite, cases, effort));
            }
        }
    }

    /** Drops the same number of last rounds from each suite, if that is needed to end in time. */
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
                    serverList.descriptions(),
                    suites.stream().flatMap(suite -> suite.section().stream()).toList());
        } finally {
            closeWorkspace();
        }
    }

    /** Has {@link #execute} return now, with the rounds that have been measured. */
    public void stop() {
        completed.complete(false);
    }

    private void measure(Progress progress) {
        long start = System.nanoTime();
        var schedule = new RunSchedule(
                suites.stream().flatMap(suite -> suite.turns().stream()).toList(), allowedSeconds);
        try {
            for (SuiteRun suite : suites) {
                if (!completed.isDone()) {
                    measure(suite, openWorkspace(), schedule, start, progress);
                    closeWorkspace();
                }
            }
            completed.complete(true);
        } catch (IOException | RuntimeException | Error e) {
            completed.completeExceptionally(e);
        } finally {
            closeWorkspace();
        }
    }

    private void measure(SuiteRun suite, Workspace current, RunSchedule schedule, long start, Progress progress) {
        int round = 0;
        for (SuiteRun.Turn turn : suite.turns()) {
            double elapsed = secondsSince(start);
            if (completed.isDone() || (turn.round() > round && !schedule.hasTimeFor(turn, elapsed))) {
                return;
            }
            round = turn.round();
            if (turn.entry().isOpen()) {
                double left = schedule.secondsLeft(turn, elapsed);
                String doing = turn.label() + ": " + nameOf(suite, turn);
                progress.update(doing, elapsed / (elapsed + left), Duration.ofSeconds(Math.round(left)));
                suite.serverFor(turn, current).ifPresent(target -> {
                    long began = System.nanoTime();
                    suite.take(turn, target);
                    schedule.took(turn, secondsSince(began));
                });
            }
        }
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private synchronized Workspace openWorkspace() throws IOException {
        if (completed.isDone()) {
            throw new IOException("the run has been stopped");
        }
        workspace = new Workspace(serverList.launch());
        return workspace;
    }

    private synchronized void closeWorkspace() {
        if (workspace != null) {
            workspace.close();
        }
    }
}

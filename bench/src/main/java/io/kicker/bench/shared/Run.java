package io.kicker.bench.shared;

import io.kicker.bench.internal.server.Placement;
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
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run of some suites, each on freshly started servers. Any thread may {@link #stop} it. */
public final class Run {

    private final ServerList serverList;
    private final Effort effort;
    private final List<SuiteRun> suites = new ArrayList<>();
    private final CompletableFuture<Boolean> completed = new CompletableFuture<>();
    private final Map<String, String> versions = new ConcurrentHashMap<>();
    private final Machine machine = Machine.here();
    private @Nullable Duration allowed;
    private Consumer<Results> afterEachSuite = soFar -> {};
    private Instant started = Instant.now();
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
        Placement placement = serverList.placement();
        for (Suite suite : chosen) {
            var cases = new ArrayList<Case>();
            suite.plan(new Plan(serverList, effort.quick(), cases));
            cases.removeIf(each -> !only.test(suite.name() + "/" + each.key()));
            if (!cases.isEmpty()) {
                suites.add(new SuiteRun(suite, cases, effort, placement));
            }
        }
    }

    /**
     * Has each row stop once its interval is tight, and the run end in this time. Every row still gets its fewest rounds.
     * Without this, every row gets all the effort's rounds.
     */
    public Run within(Duration time) {
        allowed = time;
        return this;
    }

    /** Hands over the results so far between suites, so that they can be kept against a crash. */
    public Run afterEachSuite(Consumer<Results> keeper) {
        afterEachSuite = keeper;
        return this;
    }

    /** The full names of the rows that it would measure. */
    public List<String> rows() {
        return suites.stream()
                .flatMap(suite -> suite.keys().stream().map(key -> suite.name() + "/" + key))
                .toList();
    }

    /** Measures until the end or until stopped, and ends every process that it started. */
    public Results execute(Progress progress) {
        started = Instant.now();
        // On a thread of its own, so that a stop need not wait for a server that hangs.
        var worker = new Thread(() -> measure(progress), "bench");
        worker.setDaemon(true);
        worker.start();
        try {
            return results(completed.join());
        } finally {
            closeWorkspace();
        }
    }

    private Results results(boolean complete) {
        String own = Objects.requireNonNullElse(Run.class.getPackage().getImplementationVersion(), "(not packaged)");
        var allVersions = new HashMap<>(versions);
        if (serverList.hasBuiltIn()) {
            allVersions.put(ServerList.KICKER, "Kicker " + own);
        }
        return new Results(
                own,
                started.truncatedTo(ChronoUnit.SECONDS).toString(),
                (long) elapsed(),
                complete,
                machine,
                effort,
                serverList.descriptions(),
                allVersions,
                suites.stream().flatMap(suite -> suite.section().stream()).toList());
    }

    /** Has {@link #execute} return now, with the rounds that have been measured. */
    public void stop() {
        completed.complete(false);
    }

    /** The report's first suites run last, so that they get whatever time the others leave. */
    private void measure(Progress progress) {
        try {
            var inOrder = new ArrayList<>(suites);
            Collections.reverse(inOrder);
            var schedule = new RunSchedule(
                    inOrder.stream().map(suite -> suite.share(allowed != null)).toList(),
                    allowed == null ? 0 : allowed.toMillis() / 1e3);
            for (SuiteRun suite : inOrder) {
                measure(suite, schedule, progress);
                if (completed.isDone()) {
                    return;
                } else if (!suite.equals(suites.get(0))) {
                    afterEachSuite.accept(results(false));
                }
            }
            completed.complete(true);
        } catch (RuntimeException | Error e) {
            completed.completeExceptionally(e);
        }
    }

    private List<SuiteRun.Turn> furtherTurns(SuiteRun suite) {
        return allowed == null ? List.of() : suite.furtherTurns();
    }

    /** Whatever goes wrong costs only this suite. */
    private void measure(SuiteRun suite, RunSchedule schedule, Progress progress) {
        try {
            Workspace current = openWorkspace(suite.placement());
            for (SuiteRun.Turn turn : suite.plannedTurns(allowed != null)) {
                take(suite, turn, current, schedule, progress);
                schedule.passed(turn.expectedSeconds());
            }
            double deadline = schedule.deadline(elapsed());
            for (SuiteRun.Turn turn : furtherTurns(suite)) {
                if (elapsed() + turn.expectedSeconds() <= deadline && suite.deserves(turn)) {
                    take(suite, turn, current, schedule, progress);
                }
            }
            serverList.iocs().forEach(ioc -> noteVersion(ioc.name(), current.versionOf(ioc.command())));
        } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
            if (!completed.isDone()) {
                suite.abandon(e);
            }
        } finally {
            schedule.endSuite();
            closeWorkspace();
        }
    }

    private void take(SuiteRun suite, SuiteRun.Turn turn, Workspace current, RunSchedule schedule, Progress progress) {
        if (completed.isDone() || !turn.entry().isOpen()) {
            return;
        }
        double elapsed = elapsed();
        double left = Math.max(turn.expectedSeconds(), schedule.secondsLeft(elapsed));
        String doing = turn.label() + ": " + suite.name() + "/"
                + turn.entry().measured().key();
        progress.update(doing, elapsed / (elapsed + left), Duration.ofSeconds(Math.round(left)));
        suite.serverFor(turn, current).ifPresent(target -> {
            double began = elapsed();
            suite.take(turn, target);
            if (turn.isTimed() && turn.entry().isOpen()) {
                schedule.took(turn.expectedSeconds(), elapsed() - began);
            }
        });
    }

    /** A server that has ended tells less than one that runs, so the fullest answer is kept. */
    private void noteVersion(String server, String version) {
        if (version.length() > versions.getOrDefault(server, "").length()) {
            versions.put(server, version);
        }
    }

    private double elapsed() {
        return Duration.between(started, Instant.now()).toNanos() / 1e9;
    }

    private synchronized Workspace openWorkspace(Placement placement) throws IOException {
        if (completed.isDone()) {
            throw new IOException("the run has been stopped");
        }
        workspace = new Workspace(serverList.launch(), placement);
        return workspace;
    }

    private synchronized void closeWorkspace() {
        if (workspace != null) {
            workspace.close();
        }
    }
}

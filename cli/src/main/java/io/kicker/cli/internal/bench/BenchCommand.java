package io.kicker.cli.internal.bench;

import io.kicker.bench.shared.Run;
import io.kicker.bench.shared.ServerChoice;
import io.kicker.bench.shared.Suites;
import io.kicker.bench.shared.report.Effort;
import io.kicker.bench.shared.report.ReportFolder;
import io.kicker.bench.shared.report.Results;
import io.kicker.bench.shared.report.ResultsJson;
import io.kicker.bench.shared.report.TextReport;
import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.cli.internal.option.ProgressLine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker bench}. */
@Command(
        name = "bench",
        description = "Measure EPICS servers side by side.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  kicker bench --quick",
            "  kicker bench array process-get --server base=softIocPVA --out report"
        },
        subcommands = {CompareCommand.class, DbCommand.class, ReportCommand.class})
public final class BenchCommand extends KickerCommand {
    private static final int SECONDS_TO_SAVE = 30;
    private static final int QUICK_MINUTES = 5;
    private static final int FULL_MINUTES = 42;
    private static final int MOST_MINUTES = 24 * 60;
    private static final String KICKER_MAIN = "io.kicker.cli.internal.Main";

    @Parameters(
            paramLabel = "SUITE",
            completionCandidates = SuiteNames.class,
            description = "${COMPLETION-CANDIDATES}. Default: all.")
    private List<String> suites = new ArrayList<>();

    @Option(names = "--quick", description = "Fewer sizes and rounds, and a shorter warm-up.")
    private boolean quick;

    @Option(
            names = "--server",
            paramLabel = "NAME=COMMAND",
            description =
                    "Also measure a command that takes softIoc's flags. The name kicker replaces the built-in IOC.")
    private List<String> commands = new ArrayList<>();

    @Option(
            names = "--remote",
            paramLabel = "[NAME=]HOST",
            description = "Measure a running IOC that has loaded 'kicker bench db', in place of the built-in one.")
    private List<String> remotes = new ArrayList<>();

    @Option(names = "--service", paramLabel = "HOST", description = "Measure the gather and finder that run there.")
    private @Nullable String service;

    @Option(names = "--link", paramLabel = "MODEL[,k=v...]", description = "Slow the built-in IOC with a link model.")
    private @Nullable String link;

    @Option(names = "--peers", paramLabel = "JAR", description = "benchmarks.jar, for the rows of JCA and core-pva.")
    private @Nullable Path peers;

    @Option(names = "--out", paramLabel = "DIR", description = "Write report.html, results.json and more there.")
    private @Nullable Path out;

    @Option(names = "--json", description = "Print results.json in place of the tables.")
    private boolean json;

    @Option(
            names = "--only",
            paramLabel = "PART",
            description = "Only the rows whose names have this part, such as PVA or CA/1000. May be repeated.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--list", description = "Print the rows' names, and measure nothing.")
    private boolean list;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Give every row so many turns, however long that takes.")
    private @Nullable Integer rounds;

    @Option(
            names = "--minutes",
            paramLabel = "M",
            description = "The time in which rows may go on until their intervals are tight. Default: " + FULL_MINUTES
                    + ", or " + QUICK_MINUTES + " with --quick.")
    private @Nullable Double minutes;

    @Option(names = "--unpinned", description = "Let the servers and the client use every core.")
    private boolean unpinned;

    @Option(names = "--seconds", paramLabel = "S", description = "The length of the usual turn.")
    private @Nullable Double seconds;

    @Option(names = "--warmup", paramLabel = "S", description = "The warm-up of each server in each suite.")
    private @Nullable Double warmUp;

    @Override
    public Integer call() throws IOException {
        Run run = asUsage(this::plan);
        if (list) {
            run.rows().forEach(out()::println);
            return DONE;
        }
        ReportFolder folder = out == null ? null : new ReportFolder(out);
        if (folder != null) {
            run.afterEachSuite(folder::keep);
        }
        var saved = new CompletableFuture<Boolean>();
        var onInterrupt = new Thread(() -> {
            run.stop();
            saved.completeOnTimeout(false, SECONDS_TO_SAVE, TimeUnit.SECONDS).join();
        });
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        try {
            Results results;
            try (var progress = new ProgressLine(invocation())) {
                results = run.execute((doing, done, left) -> progress.show(String.format(
                        Locale.ROOT,
                        "%3.0f%%, %d:%02d left, %s",
                        100 * done,
                        left.toMinutes(),
                        left.toSecondsPart(),
                        doing)));
            }
            if (folder != null) {
                folder.keep(results);
            }
            out().append(json ? ResultsJson.write(results) : TextReport.of(results))
                    .flush();
            if (folder != null) {
                err().println("The report is " + folder.write(results));
            }
            if (results.complete()) {
                Runtime.getRuntime().removeShutdownHook(onInterrupt);
            }
            return results.complete() && !results.hasFailures() ? DONE : FAILED;
        } finally {
            saved.complete(true);
        }
    }

    private Run plan() {
        Effort usual = quick ? Effort.QUICK : Effort.FULL;
        var effort = new Effort(
                quick,
                Objects.requireNonNullElse(rounds, usual.rounds()),
                Objects.requireNonNullElse(seconds, usual.turnSeconds()),
                Objects.requireNonNullElse(warmUp, usual.warmUpSeconds()));
        var servers = new ServerChoice(
                invocation().environment(),
                KICKER_MAIN,
                BareProgram.class.getName(),
                remotes,
                commands,
                link,
                service,
                peers,
                !unpinned);
        var run = new Run(
                suites, servers, effort, row -> only.isEmpty() || only.stream().anyMatch(part -> has(row, part)));
        for (String part : only) {
            if (run.rows().stream().noneMatch(row -> has(row, part))) {
                throw wrongUsage("no row's name has the part '" + part + "'; --list shows them");
            }
        }
        if (rounds != null && minutes != null) {
            throw wrongUsage("give either --rounds or --minutes, not both");
        }
        return rounds == null ? run.within(timeAllowed()) : run;
    }

    private Duration timeAllowed() {
        double allowed = minutes != null ? minutes : quick ? QUICK_MINUTES : FULL_MINUTES;
        if (!(allowed >= 0 && allowed <= MOST_MINUTES)) {
            throw wrongUsage("--minutes must be from 0 to " + MOST_MINUTES);
        }
        return Duration.ofSeconds(Math.round(60 * allowed));
    }

    private static boolean has(String row, String part) {
        return ("/" + row + "/").toLowerCase(Locale.ROOT).contains("/" + part.toLowerCase(Locale.ROOT) + "/");
    }

    /** For the help text. */
    static final class SuiteNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Suites.names().iterator();
        }
    }
}

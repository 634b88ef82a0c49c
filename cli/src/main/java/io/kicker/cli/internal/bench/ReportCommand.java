package io.kicker.cli.internal.bench;

import io.kicker.bench.shared.report.ReportFolder;
import io.kicker.bench.shared.report.Results;
import io.kicker.bench.shared.report.ResultsJson;
import io.kicker.bench.shared.report.TextReport;
import io.kicker.cli.internal.option.KickerCommand;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker bench report}. */
@Command(
        name = "report",
        description = "Show the results of an earlier run again.",
        footer = {"", "Example:", "  kicker bench report results.json --out report"})
@SuppressWarnings("NullAway.Init") // picocli sets the parameter
final class ReportCommand extends KickerCommand {
    @Parameters(paramLabel = "RESULTS", description = "A results.json, or its folder.")
    private Path saved;

    @Option(names = "--out", paramLabel = "DIR", description = "Write report.html and the other files there.")
    private @Nullable Path out;

    @Override
    public Integer call() throws IOException {
        Results results = ResultsJson.read(saved);
        out().print(TextReport.of(results));
        if (out != null) {
            err().println("The report is " + new ReportFolder(out).write(results));
        }
        return DONE;
    }
}

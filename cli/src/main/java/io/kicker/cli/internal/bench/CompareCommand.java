package io.kicker.cli.internal.bench;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.kicker.bench.shared.report.Comparison;
import io.kicker.bench.shared.report.ResultsJson;
import io.kicker.bench.shared.report.TextReport;
import io.kicker.cli.internal.option.KickerCommand;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker bench compare}. */
@Command(
        name = "compare",
        description = "List the changes between two runs that exceed the noise. A regression gives status 1.",
        footer = {"", "Example:", "  kicker bench compare before after"})
@SuppressWarnings("NullAway.Init") // picocli sets the parameters
final class CompareCommand extends KickerCommand {
    @Parameters(index = "0", paramLabel = "OLD", description = "A results.json, or its folder.")
    private Path older;

    @Parameters(index = "1", paramLabel = "NEW", description = "The same, from the later run.")
    private Path newer;

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "How much faster one run must be shown to be. Default: ${DEFAULT-VALUE}.")
    private double threshold = Comparison.USUAL_THRESHOLD_PERCENT;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        if (threshold < 0 || !Double.isFinite(threshold)) {
            throw wrongUsage("the threshold must be a number from 0 up");
        }
        Comparison comparison = Comparison.of(ResultsJson.read(older), ResultsJson.read(newer), threshold);
        comparison.notes().forEach(this::warn);
        out().print(
                        json
                                ? new JsonMapper().valueToTree(comparison).toPrettyString() + "\n"
                                : TextReport.of(comparison));
        if (comparison.compared() == 0 && comparison.changes().isEmpty()) {
            throw new IOException("the runs have no measured row in common; use the same suites and server names");
        }
        return comparison.hasRegression() ? FAILED : DONE;
    }
}

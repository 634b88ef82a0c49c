package io.kicker.cli.internal.bench;

import io.kicker.bench.shared.Suites;
import io.kicker.cli.internal.option.KickerCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kicker bench db}. */
@Command(
        name = "db",
        description = "Print the database that an IOC needs to be measured with --remote.",
        footer = {"", "Example:", "  kicker bench db > bench.db"})
final class DbCommand extends KickerCommand {
    @Option(names = "--finder", description = "Print the table that a finder needs for --service instead, as CSV.")
    private boolean finder;

    @Override
    public Integer call() {
        if (finder) {
            Suites.finderTable().forEach(line -> out().print(line + "\n"));
        } else {
            out().print(Suites.database());
        }
        return DONE;
    }
}

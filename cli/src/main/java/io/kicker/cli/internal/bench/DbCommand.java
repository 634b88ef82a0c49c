package io.kicker.cli.internal.bench;

import io.kicker.bench.internal.server.Database;
import io.kicker.cli.internal.option.KickerCommand;
import picocli.CommandLine.Command;

/** {@code kicker bench db}. */
@Command(name = "db", description = "Print the database that an IOC needs to be measured with --remote.")
final class DbCommand extends KickerCommand {
    @Override
    public Integer call() {
        invocation().out().print(Database.text());
        return DONE;
    }
}

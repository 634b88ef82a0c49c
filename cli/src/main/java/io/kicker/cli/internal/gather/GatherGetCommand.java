package io.kicker.cli.internal.gather;

import io.kicker.client.Client;
import io.kicker.services.gather.shared.SnapshotRow;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker gather get}. */
@Command(
        name = "get",
        description = "Print each member of a gather. It fails in part if some are missing.",
        footer = {"", "Example:", "  kicker gather get correctors --csv > before.csv"})
final class GatherGetCommand extends GatherClientCommand {
    @Parameters(paramLabel = "NAME")
    String name = "";

    @Option(names = "--csv", description = "Print CSV.")
    boolean csv;

    @Option(names = "--subscribed", description = "Take the values from the service's subscriptions, and not afresh.")
    boolean subscribed;

    @Override
    protected int run(Client client) {
        List<SnapshotRow> rows = SnapshotRow.allOf(
                read(client, name, withLongTimeout().withRequest("record[fresh=" + !subscribed + "]")));
        out().print(format(name, rows, csv));
        long missing = rows.stream().filter(row -> !row.isConnected()).count();
        if (missing > 0) {
            warn(missing + " of " + rows.size() + " members are missing");
        }
        return missing > 0 ? FAILED : DONE;
    }
}

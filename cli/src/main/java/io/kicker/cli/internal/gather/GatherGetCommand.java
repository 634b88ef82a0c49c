package io.kicker.cli.internal.gather;

import io.kicker.client.Client;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Structure;
import io.kicker.services.gather.shared.SnapshotRow;
import io.kicker.text.Printable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker gather get}. */
@Command(
        name = "get",
        description = "Print each member of a gather. It fails in part if some are missing.",
        footer = {
            "",
            "Examples:",
            "  kicker gather get correctors --csv > before.csv",
            "  kicker gather get orbit --next 10"
        })
final class GatherGetCommand extends GatherClientCommand {
    @Parameters(paramLabel = "NAME")
    String name = "";

    @Option(names = "--csv", description = "Print CSV.")
    boolean csv;

    @Option(names = "--subscribed", description = "Take the values from the service's subscriptions, and not afresh.")
    boolean subscribed;

    @Option(
            names = "--next",
            paramLabel = "N",
            description = "Wait for N new readings, and print their mean and spread.")
    int next;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long to wait for each of those; 3 unless stated.")
    @Nullable
    Double readingTimeout;

    @Override
    protected int run(Client client) {
        String timeout = readingTimeout == null ? "" : ",timeout=" + readingTimeout;
        String request = "record[fresh=" + !subscribed + ",next=" + next + timeout + "]";
        Structure gather = read(client, name, withLongTimeout().withRequest(request));
        out().print(format(name, gather, csv));
        if (!csv && !isJson()) {
            printNotes(gather);
        }
        List<SnapshotRow> rows = SnapshotRow.allOf(gather);
        long missing = rows.stream().filter(row -> !row.isConnected()).count();
        if (missing > 0) {
            warn(missing + " of " + rows.size() + " members are missing");
        }
        return missing > 0 ? FAILED : DONE;
    }

    /** As comments, so that the table can still be restored. */
    private void printNotes(Structure gather) {
        String units = Metadata.from(gather).units();
        if (!units.isEmpty()) {
            out().println("# units: " + Printable.of(units));
        }
        if (gather.has("timeSpread") && Double.isFinite(gather.getDouble("timeSpread"))) {
            out().printf(Locale.ROOT, "# spread of the time stamps: %.6f s%n", gather.getDouble("timeSpread"));
        }
    }
}

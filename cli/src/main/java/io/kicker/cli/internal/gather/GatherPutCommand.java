package io.kicker.cli.internal.gather;

import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Structure;
import io.kicker.services.gather.shared.Difference;
import io.kicker.services.gather.shared.GatherNames;
import io.kicker.services.gather.shared.Restore;
import io.kicker.services.gather.shared.SnapshotReader;
import io.kicker.services.gather.shared.SnapshotRow;
import io.kicker.services.gather.shared.SnapshotWriter;
import io.kicker.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker gather put}. */
@Command(
        name = "put",
        description =
                "Write a gather's members, from values in order or from what 'gather get' printed, and read them back.",
        footer = {
            "",
            "Examples:",
            "  kicker gather put pair 0.1 -0.2",
            "  kicker gather put correctors < before.csv",
            "  kicker gather put correctors -f before.csv --only 'SR:C01:*' --dry-run"
        })
final class GatherPutCommand extends ComparingCommand {
    @Parameters(index = "0", paramLabel = "NAME")
    String name = "";

    @Parameters(
            index = "1..*",
            paramLabel = "VALUE",
            description = "One for each member. With none, standard input is read.")
    List<String> values = new ArrayList<>();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "A table, JSON or CSV from 'gather get'.")
    @Nullable
    String file;

    @Option(names = "--force", description = "Also write the values that were INVALID when they were read.")
    boolean force;

    @Option(names = "--partial", description = "Accept a snapshot that lacks some members, and leave those alone.")
    boolean partial;

    @Option(names = "--dry-run", description = "Print what would change, and write nothing.")
    boolean dryRun;

    @Option(names = "--no-read-back", description = "Do not check that the members then hold their values.")
    boolean noReadBack;

    /** Each difference has the live value first. */
    record Plan(String name, List<Difference> changes) {}

    /** Each difference has the value that was put first. */
    record Report(String name, int written, List<Difference> notTaken) {}

    @Override
    protected int run(Client client) {
        boolean typed = !values.isEmpty() && !values.equals(List.of("-"));
        if ((typed && file != null)
                || (values.isEmpty() && file == null && invocation().terminal())) {
            throw wrongUsage("give either the values or --file");
        }
        Structure gather = readEachMember(client);
        List<String> members = gather.getArray("channelName").toStrings().stream()
                .map(GatherNames::withoutProtocol)
                .filter(this::isChosen)
                .toList();
        checkOptions(members);
        Map<String, Any> wanted = typed
                ? Restore.named(
                        members, values.stream().map(SnapshotReader::value).toList())
                : parse(file == null ? "-" : file, text -> saved(new LinkedHashSet<>(members), text));
        Map<String, Object> fields = Restore.fields(gather, wanted);
        if (dryRun) {
            return plan(gather, wanted);
        }
        try {
            client.put(overPva(name), fields, withLongTimeout().withCompletion());
        } catch (ClientException e) {
            if (e.reason() == ClientException.Reason.REFUSED) {
                // Other members than those that failed may have been written.
                var unused = readBack(client, wanted);
            }
            throw e;
        }
        var report = new Report(name, wanted.size(), readBack(client, wanted));
        show(
                () -> report,
                () -> name + ": " + report.written() + (report.written() == 1 ? " member" : " members") + " written");
        return report.notTaken().isEmpty() ? DONE : FAILED;
    }

    /** An aligned gather would answer with a pulse, which may be from before the put. */
    private Structure readEachMember(Client client) {
        return read(client, name, withLongTimeout().withRequest("record[fresh=true,align=false]"));
    }

    private Map<String, Any> saved(Set<String> members, String text) {
        try {
            SnapshotReader.Saved saved = SnapshotReader.read(text);
            Map<String, Any> wanted = chosen(saved.values());
            Restore.requireMembers(wanted.keySet(), members, partial && !wanted.isEmpty() ? Set.of() : members);
            List<String> withheld = saved.invalid().stream()
                    .filter(member -> !force && isChosen(member))
                    .toList();
            withheld.forEach(member -> wanted.put(member, Any.EMPTY));
            if (!withheld.isEmpty()) {
                warn("these were INVALID when they were read, so they count as missing unless you give --force: "
                        + GatherNames.some(withheld));
            }
            return wanted;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + "; nothing was written", e);
        }
    }

    private int plan(Structure gather, Map<String, Any> wanted) {
        List<Difference> changes = unlike(wanted, gather).stream()
                .map(each -> new Difference(each.name(), each.second(), each.first()))
                .toList();
        if (isJson()) {
            printJson(new Plan(name, changes));
        } else {
            printDifferences(changes, "now", "new");
            print(name + ": " + changes.size() + " of " + wanted.size() + " members would change; nothing was written");
        }
        Map<String, Any> live = SnapshotRow.valuesOf(gather);
        List<String> doubtful = wanted.keySet().stream()
                .filter(member -> Any.EMPTY.equals(wanted.get(member)) || Any.EMPTY.equals(live.get(member)))
                .toList();
        if (!doubtful.isEmpty()) {
            warn("these have no value to write, or cannot be read now: " + GatherNames.some(doubtful));
        }
        return doubtful.isEmpty() ? DONE : FAILED;
    }

    private List<Difference> readBack(Client client, Map<String, Any> wanted) {
        List<Difference> notTaken = noReadBack
                ? List.of()
                : unlike(wanted, readEachMember(client)).stream()
                        .filter(each -> !each.isConversion())
                        .toList();
        if (!notTaken.isEmpty()) {
            warn(notTaken.size() + " of " + wanted.size() + " members did not take their value: "
                    + GatherNames.some(
                            notTaken.stream().map(GatherPutCommand::describe).toList()));
        }
        return notTaken;
    }

    private static String describe(Difference member) {
        return member.name()
                + (member.second() == null
                        ? " (cannot be read back)"
                        : " (holds " + Printable.of(SnapshotWriter.text(member.second())) + ", not "
                                + Printable.of(SnapshotWriter.text(member.first())) + ")");
    }

    /** The members that have a value to be written, and another in the gather. */
    private List<Difference> unlike(Map<String, Any> wanted, Structure gather) {
        return Difference.between(wanted, SnapshotRow.valuesOf(gather), tolerance).stream()
                .filter(each -> each.first() != null)
                .toList();
    }
}

package io.kicker.cli.internal.gather;

import io.kicker.client.Client;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Structure;
import io.kicker.services.gather.shared.GatherNames;
import io.kicker.services.gather.shared.Restore;
import io.kicker.services.gather.shared.SnapshotReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker gather put}. */
@Command(
        name = "put",
        description = "Write every member of a gather: from values in order, or from what 'gather get' printed.",
        footer = {"", "Examples:", "  kicker gather put pair 0.1 -0.2", "  kicker gather put correctors < before.csv"})
final class GatherPutCommand extends GatherClientCommand {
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

    @Override
    protected int run(Client client) {
        boolean typed = !values.isEmpty() && !values.equals(List.of("-"));
        if ((typed && file != null)
                || (values.isEmpty() && file == null && invocation().terminal())) {
            throw wrongUsage("give either the values or --file");
        }
        Structure gather = read(client, name, withLongTimeout());
        Map<String, Object> fields = typed
                ? Restore.inOrder(
                        gather, values.stream().map(SnapshotReader::value).toList())
                : parse(file == null ? "-" : file, text -> saved(gather, text));
        client.put(overPva(name), fields, withLongTimeout().withCompletion());
        int count = gather.getArray("channelName").length();
        record Report(String name, int written) {}
        show(() -> new Report(name, count), () -> name + ": " + count + " members written");
        return DONE;
    }

    private Map<String, Object> saved(Structure gather, String text) {
        try {
            SnapshotReader.Saved saved = SnapshotReader.read(text);
            var wanted = new LinkedHashMap<>(saved.values());
            List<String> withheld = force ? List.of() : List.copyOf(saved.invalid());
            withheld.forEach(member -> wanted.put(member, Any.EMPTY));
            Map<String, Object> fields = Restore.byName(gather, wanted);
            if (!withheld.isEmpty()) {
                warn("these were INVALID when they were read, so they count as missing unless you give --force: "
                        + GatherNames.some(withheld));
            }
            return fields;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + "; nothing was written", e);
        }
    }
}

package io.kicker.cli.internal.gather;

import io.kicker.client.Client;
import io.kicker.pvdata.Any;
import io.kicker.services.gather.shared.Difference;
import io.kicker.services.gather.shared.GatherNames;
import io.kicker.services.gather.shared.SnapshotReader;
import io.kicker.services.gather.shared.SnapshotRow;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code kicker gather diff}. */
@Command(
        name = "diff",
        description = "Compare a snapshot with a gather's live values, or with another. It fails if they differ.",
        footer = {
            "",
            "Examples:",
            "  kicker gather diff before.csv correctors",
            "  kicker gather diff before.csv after.csv --tolerance 1e-4"
        })
final class GatherDiffCommand extends ComparingCommand {
    @Parameters(index = "0", paramLabel = "FIRST", description = "A file, - for standard input, or a gather.")
    String first = "";

    @Parameters(index = "1", paramLabel = "SECOND", description = "The same. Write pva://NAME if a file has that name.")
    String second = "";

    record Report(int compared, List<Difference> differences) {}

    @Override
    protected int run(Client client) {
        Map<String, Any> before = chosen(values(client, first));
        Map<String, Any> after = chosen(values(client, second));
        List<String> names = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .toList();
        checkOptions(names);
        List<Difference> differences = Difference.between(before, after, tolerance);
        if (isJson()) {
            printJson(new Report(names.size(), differences));
        } else {
            printDifferences(differences, first, second);
            print(differences.size() + " of " + names.size() + " members differ");
        }
        List<String> unknown = names.stream()
                .filter(name -> !has(before, name) && !has(after, name))
                .toList();
        if (!unknown.isEmpty()) {
            warn("these have a value in neither: " + GatherNames.some(unknown));
        }
        return differences.isEmpty() ? DONE : FAILED;
    }

    private static boolean has(Map<String, Any> values, String name) {
        return values.getOrDefault(name, Any.EMPTY).value() != null;
    }

    /** A gather's name has no dot. */
    private Map<String, Any> values(Client client, String source) {
        if (!source.startsWith("pva://")
                && (source.equals("-") || source.contains(".") || Files.exists(Path.of(source)))) {
            return parse(source, SnapshotReader::read).values();
        }
        return SnapshotRow.valuesOf(read(client, source, withLongTimeout().withRequest("record[fresh=true]")));
    }
}

package io.kicker.cli.internal.gather;

import io.kicker.pvdata.Any;
import io.kicker.services.gather.shared.Difference;
import io.kicker.services.gather.shared.GatherNames;
import io.kicker.services.gather.shared.SnapshotWriter;
import io.kicker.text.Glob;
import io.kicker.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Option;

/** A gather command that compares the values of all members, or of some. */
abstract class ComparingCommand extends GatherClientCommand {
    @Option(names = "--only", paramLabel = "GLOB", description = "Only the members with such a name; may be repeated.")
    List<String> only = new ArrayList<>();

    @Option(names = "--tolerance", paramLabel = "X", description = "Numbers this close count as the same. Default: 0.")
    double tolerance;

    /** Refuses what is wrong with these options, given the names of the members. */
    final void checkOptions(List<String> names) {
        if (!(tolerance >= 0 && Double.isFinite(tolerance))) {
            throw wrongUsage("--tolerance takes a number from 0 up, not " + tolerance);
        }
        for (String glob : only) {
            if (names.stream().noneMatch(name -> matches(glob, name))) {
                throw new IllegalArgumentException("no member matches --only " + Printable.quote(glob));
            }
        }
    }

    final boolean isChosen(String name) {
        return only.isEmpty() || only.stream().anyMatch(glob -> matches(glob, name));
    }

    private static boolean matches(String glob, String name) {
        return Glob.matches(GatherNames.withoutProtocol(glob), name);
    }

    final Map<String, Any> chosen(Map<String, Any> values) {
        var chosen = new LinkedHashMap<>(values);
        chosen.keySet().removeIf(name -> !isChosen(name));
        return chosen;
    }

    /** Prints nothing if there are none. */
    final void printDifferences(List<Difference> differences, String first, String second) {
        var lines = new ArrayList<>(List.of(List.of("name", first, second, "change")));
        differences.forEach(each -> lines.add(List.of(
                Printable.whole(each.name()),
                SnapshotWriter.text(each.first()),
                SnapshotWriter.text(each.second()),
                Objects.toString(each.change(), ""))));
        if (!differences.isEmpty()) {
            printTable(lines);
        }
    }
}

package io.kicker.cli.internal.finder;

import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.cli.internal.option.ProgressLine;
import io.kicker.ioc.file.TextFile;
import io.kicker.limit.Settings;
import io.kicker.services.finder.shared.FinderStore;
import io.kicker.services.finder.shared.options.ImportOptions;
import io.kicker.services.finder.shared.options.ImportOptions.OnConflict;
import io.kicker.services.finder.shared.options.TableOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Imports tables and JSON. */
@Command(
        name = "import",
        description = "Add the channels in tables or ChannelFinder JSON to a store: all of them, or at a fault none.",
        sortOptions = false,
        footer = {
            "",
            "A table has a header, or rows of 'PV, key=value, tag', or bare columns. Examples:",
            "  kicker finder import channels.csv --finder ring.finder",
            "  kicker finder import bpms.txt --columns PV,handle,elemName --finder ring.finder"
        })
final class ImportCommand extends KickerCommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "What to import; - is standard input.")
    List<String> names = new ArrayList<>();

    @Option(names = "--finder", paramLabel = "STORE", required = true, description = "A file or a JDBC URL.")
    String store = "";

    @Option(
            names = "--name-column",
            paramLabel = "HEADING",
            description = "The column of PVs. Default: PV, channel or name.")
    @Nullable
    String nameColumn;

    @Option(
            names = "--columns",
            paramLabel = "A,B",
            description = "The headings of a table that has none; - skips a column.")
    @Nullable
    String columns;

    @Option(
            names = "--on-conflict",
            paramLabel = "refuse|first|last|join",
            description = "What to do when rows give one PV different values. Default: refuse.")
    OnConflict onConflict = OnConflict.REFUSE;

    @Option(names = "--owner", paramLabel = "NAME", description = "The owner, for rows that give none.")
    @Nullable
    String owner;

    @Option(names = "--replace", description = "Drop whatever else the imported channels had.")
    boolean replace;

    @Option(
            names = "--separator",
            paramLabel = "CHAR",
            description = "What is between cells. Default: found in the file.")
    @Nullable
    Character separator;

    @Option(
            names = "--decimal-comma",
            negatable = true,
            description = "Read 1,5 as 1.5. Default: keep it as text, and say so.")
    @Nullable
    Boolean decimalComma;

    @Option(names = "--json", description = "Print the summary as JSON.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        List<String> headings = columns == null
                ? List.of()
                : Stream.of(columns.split(",", -1))
                        .map(String::strip)
                        .map(heading -> heading.isEmpty() ? "-" : heading)
                        .toList();
        var options = new ImportOptions(
                new TableOptions(nameColumn, headings, separator, decimalComma), owner, onConflict, replace);
        var files = new ArrayList<TextFile>();
        for (String name : names) {
            files.add(
                    name.equals("-")
                            ? TextFile.of("standard input", invocation().in())
                            : TextFile.of(Path.of(name)));
        }
        var notes = new ArrayList<String>();
        FinderStore.Imported imported;
        try (var progress = new ProgressLine(invocation())) {
            imported = FinderStore.importFiles(
                    store, Settings.of(invocation().environment()), files, options, progress::showBar, notes::add);
        }
        notes.forEach(err()::println);
        if (json) {
            printJson(imported);
        } else {
            print("imported %d channels (%d new) from %d rows"
                    .formatted(imported.channels(), imported.added(), imported.rows()));
        }
        return DONE;
    }
}

package io.kicker.cli.internal.finder;

import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.ioc.file.AtomicFile;
import io.kicker.limit.Settings;
import io.kicker.services.finder.shared.FinderStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Exports a store. */
@Command(
        name = "export",
        description = "Write a whole store as CSV or ChannelFinder JSON, which import reads back.",
        sortOptions = false,
        footer = {"", "Example:", "  kicker finder export backup.csv --finder ring.finder"})
final class ExportCommand extends KickerCommand {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "Where to write. Default: standard output.")
    @Nullable
    Path file;

    @Option(names = "--finder", paramLabel = "STORE", required = true, description = "A file or a JDBC URL.")
    String store = "";

    @Option(names = "--csv", description = "Write CSV. This is the default, unless FILE ends in .json.")
    boolean csv;

    @Option(names = "--json", description = "Write ChannelFinder's list of channels.")
    boolean json;

    @Option(
            names = "--definitions",
            description = "With JSON, write an object that also lists all properties and tags.")
    boolean definitions;

    @Override
    public Integer call() throws IOException {
        if (csv && json) {
            throw wrongUsage("give only one of --csv and --json");
        }
        json |= !csv && String.valueOf(file).toLowerCase(Locale.ROOT).endsWith(".json");
        try (var opened = new FinderStore(store, Settings.of(invocation().environment()))) {
            if (file == null || file.toString().equals("-")) {
                opened.export(out(), json, definitions, err()::println);
            } else if (opened.isIn(file)) {
                throw wrongUsage(file + " is the store itself");
            } else {
                AtomicFile.replaceText(file, out -> opened.export(out, json, definitions, err()::println));
            }
        }
        if (out().checkError()) {
            throw new IOException("the export is not whole: standard output took no more");
        }
        return DONE;
    }
}

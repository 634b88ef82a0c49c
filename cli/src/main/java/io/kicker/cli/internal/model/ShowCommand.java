package io.kicker.cli.internal.model;

import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.LinkFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Prints a model as a link file. */
@Command(
        name = "show",
        description = "Print a model as a link file, to copy and edit.",
        footer = {"", "Example:", "  kicker model show wan > site.link"})
final class ShowCommand extends CatalogCommand {
    @Parameters(paramLabel = "MODEL", description = MODEL_HELP)
    String model = "";

    @Override
    int call(Catalog catalog) {
        out().print(LinkFile.format(asUsage(() -> catalog.resolve(model))));
        return DONE;
    }
}

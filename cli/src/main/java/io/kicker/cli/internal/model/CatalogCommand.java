package io.kicker.cli.internal.model;

import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.ioc.shared.Plugins;
import io.kicker.models.LinkModel;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** A command that works on the models of Kicker and of any plug-ins. */
abstract class CatalogCommand extends KickerCommand {
    static final String MODEL_HELP = "A model's name or a link file, then any ,key=value.";

    @Option(names = "--plugins", paramLabel = "DIR", description = "Look for models in this directory's jars too.")
    List<Path> plugins = new ArrayList<>();

    @Override
    public final Integer call() throws IOException, InterruptedException {
        try (Plugins found = Plugins.in(plugins)) {
            return call(new Catalog(found.all(LinkModel.class)));
        }
    }

    abstract int call(Catalog catalog) throws IOException, InterruptedException;

    /** Resolves a model, and warns of settings in it that would silently change nothing in a scenario. */
    final Profile resolveFor(Catalog catalog, String model, String scenario) {
        Profile profile = catalog.resolve(model);
        for (String setting : profile.settingsIgnoredBy(scenario)) {
            err().println(setting + " has no effect on " + scenario + "; the scenario traffic takes it");
        }
        return profile;
    }
}

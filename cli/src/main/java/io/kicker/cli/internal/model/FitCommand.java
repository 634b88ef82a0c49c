package io.kicker.cli.internal.model;

import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.LinkFile;
import io.kicker.models.shared.Profile;
import io.kicker.models.shared.study.Fit;
import io.kicker.models.shared.study.Measurement;
import io.kicker.models.shared.study.Measurement.Role;
import io.kicker.models.shared.study.Measurements;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Calibrates a model. */
@Command(
        name = "fit",
        description = "Calibrate a model's constants, and report the error on the rows that were held back.",
        footer = {
            "",
            "Examples:",
            "  kicker model fit wan site.csv --out site.link",
            "  kicker model fit fnp --from-scratch     (gives the shipped constants)"
        })
final class FitCommand extends CatalogCommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL_HELP)
    String model = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "CSV", description = "By default, the published figures.")
    @Nullable
    Path data;

    @Option(names = "--out", paramLabel = "FILE", description = "Write a link file, which serves as a MODEL.")
    @Nullable
    Path output;

    @Option(names = "--vary", split = ",", paramLabel = "CONSTANT", description = "Fit only these constants.")
    List<String> vary = new ArrayList<>();

    @Option(names = "--from-scratch", description = "Start from the model's first guesses, not its present constants.")
    boolean fromScratch;

    @Mixin
    final SimulationOptions options = new SimulationOptions();

    @Override
    int call(Catalog catalog) throws IOException {
        Profile present = asUsage(() -> catalog.resolve(model));
        Profile start = fromScratch ? present.withoutCalibration() : present;
        List<Measurement> rows = data == null ? Measurements.published() : Measurements.read(data);
        if (output != null && data != null && Files.exists(output) && Files.isSameFile(output, data)) {
            throw wrongUsage("--out would overwrite the measurements");
        }
        if (invocation().terminal()) {
            err().println("Fitting " + start.name() + "...");
        }
        Fit fit = Fit.of(start, Measurements.about(start, rows), vary, options.seed);
        if (options.json) {
            printJson(toJson(fit));
        } else {
            print(start, fit);
        }
        printCautions(fit);
        if (output != null) {
            Files.writeString(output, LinkFile.format(fit.profile()));
        }
        return DONE;
    }

    private static Map<String, Object> toJson(Fit fit) {
        var json = new LinkedHashMap<String, Object>();
        json.put("model", fit.profile().name());
        json.put("constants", ModelListCommand.toJson(fit.profile().model().constants(), fit.profile()));
        json.put("varied", fit.varied());
        json.putAll(new ValidationReport(fit.validation()).toJson());
        return json;
    }

    private void print(Profile start, Fit fit) {
        var table = new ArrayList<List<String>>();
        table.add(List.of("constant", "start", "fitted"));
        for (var constant : start.model().constants()) {
            boolean varied = fit.varied().contains(constant.name());
            table.add(List.of(
                    constant.name(),
                    start.valueOf(constant),
                    varied ? fit.profile().valueOf(constant) : "unchanged"));
        }
        printTable(table);
        print("");
        new ValidationReport(fit.validation()).print(data == null ? "published" : "measured", out());
    }

    private void printCautions(Fit fit) {

        if (!fit.unconstrained().isEmpty()) {
            err().println("No fit row depends on " + String.join(", ", fit.unconstrained()) + ".");
        }
        if (fit.varied().size() > fit.validation().errors(Role.FIT).getCount()) {
            err().println(
                            "There are more constants than fit rows, so other values fit as well: add rows, or use --vary.");
        }
        if (fit.validation().errors(Role.PREDICT).getCount() == 0) {
            err().println("No row was held back, so nothing tests this fit.");
        }
    }
}

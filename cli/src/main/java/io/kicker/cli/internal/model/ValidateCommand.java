package io.kicker.cli.internal.model;

import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.Profile;
import io.kicker.models.shared.study.Measurement;
import io.kicker.models.shared.study.Measurements;
import io.kicker.models.shared.study.Validation;
import io.kicker.models.shared.study.Validation.Gate;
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

/** Scores models against measurements. */
@Command(
        name = "validate",
        description = "Set published figures beside simulated ones, row by row. Exits 1 if a model misses its gate.",
        footer = {"", "Examples:", "  kicker model validate", "  kicker model validate site.link --data site.csv"})
final class ValidateCommand extends CatalogCommand {
    @Parameters(paramLabel = "MODEL", description = MODEL_HELP + " By default, all that the rows name.")
    List<String> models = new ArrayList<>();

    @Option(names = "--data", paramLabel = "CSV", description = "Your own measurements, instead of the published ones.")
    @Nullable
    Path data;

    @Mixin
    final SimulationOptions options = new SimulationOptions();

    @Override
    int call(Catalog catalog) {
        List<Measurement> rows = data == null ? Measurements.published() : Measurements.read(data);
        List<String> names = models.isEmpty() ? namedIn(rows) : models;
        var reports = new ArrayList<Map<String, Object>>();
        boolean allPass = true;
        for (String name : names) {
            Profile profile = asUsage(() -> catalog.resolve(name));
            Validation validation = Validation.of(profile, Measurements.about(profile, rows), options.seed);
            Gate gate = Gate.of(profile);
            boolean passes = validation.passes(gate);
            allPass &= passes;
            var report = new ValidationReport(validation);
            if (options.json) {
                var json = new LinkedHashMap<String, Object>();
                json.put("model", profile.name());
                json.put("constants", profile.model().constants().size());
                json.put("passes", passes);
                json.putAll(report.toJson());
                reports.add(json);
            } else {
                report.print(data == null ? "published" : "measured", out());
                out().printf(
                                "%s, with %d constants, %s its gate: any row %s%%, fit mean %s%%, held-back mean %s%%%n%n",
                                profile.name(),
                                profile.model().constants().size(),
                                passes ? "passes" : "MISSES",
                                TextPlot.number(gate.worst()),
                                TextPlot.number(gate.fitMean()),
                                TextPlot.number(gate.predictMean()));
            }
        }
        if (options.json) {
            printJson(reports);
        }
        return allPass ? DONE : FAILED;
    }

    private List<String> namedIn(List<Measurement> rows) {
        List<String> names = rows.stream().map(Measurement::model).distinct().toList();
        if (names.isEmpty() || names.contains("")) {
            throw wrongUsage("the rows do not say which model they are about, so name one");
        }
        return names;
    }
}

package io.kicker.cli.internal.model;

import io.kicker.models.Parameter;
import io.kicker.models.Scenario;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.Profile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists the models, or the parameters of one. */
@Command(
        name = "list",
        description = "List the models, or one model's scenarios and parameters.",
        footer = {"", "Example:", "  kicker model list fnp"})
final class ModelListCommand extends CatalogCommand {
    @Parameters(paramLabel = "MODEL", arity = "0..1", description = MODEL_HELP)
    @Nullable
    String model;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Override
    int call(Catalog catalog) {
        String chosen = model;
        List<Profile> profiles = chosen == null ? catalog.all() : List.of(asUsage(() -> catalog.resolve(chosen)));
        if (json) {
            printJson(profiles.stream().map(ModelListCommand::toJson).toList());
        } else if (chosen != null) {
            describe(profiles.get(0));
        } else {
            var table = new ArrayList<List<String>>();
            for (Profile profile : profiles) {
                List<String> scenarios =
                        profile.scenarios().stream().map(Scenario::name).toList();
                table.add(List.of(profile.name(), profile.summary()));
                table.add(List.of("", "  scenarios: " + String.join(", ", scenarios)));
            }
            printTable(table);
        }
        return DONE;
    }

    private void describe(Profile profile) {
        print(profile.name() + ": " + profile.summary());
        section("Link settings", profile.model().settings(), profile);
        section("Constants", profile.model().constants(), profile);
        for (Scenario scenario : profile.scenarios()) {
            section("Scenario " + scenario.name() + ": " + scenario.summary(), scenario.parameters(), profile);
        }
    }

    private void section(String title, List<Parameter> parameters, Profile profile) {
        print("");
        print(title);
        var table = new ArrayList<List<String>>();
        for (Parameter parameter : parameters) {
            table.add(List.of(
                    "  " + parameter.name() + "=" + profile.valueOf(parameter),
                    parameter.summary() + " (" + parameter.range() + ")"));
        }
        printTable(table);
    }

    private static Map<String, Object> toJson(Profile profile) {
        var scenarios = new LinkedHashMap<String, Object>();
        profile.scenarios().forEach(scenario -> scenarios.put(scenario.name(), toJson(scenario.parameters(), profile)));
        var json = new LinkedHashMap<String, Object>();
        json.put("name", profile.name());
        json.put("summary", profile.summary());
        json.put("settings", toJson(profile.model().settings(), profile));
        json.put("constants", toJson(profile.model().constants(), profile));
        json.put("scenarios", scenarios);
        return json;
    }

    /** Each parameter's value, which is null for a number that has no default. */
    static Map<String, @Nullable Object> toJson(List<Parameter> parameters, Profile profile) {
        var json = new LinkedHashMap<String, @Nullable Object>();
        for (Parameter parameter : parameters) {
            String value = profile.valueOf(parameter);
            json.put(parameter.name(), value.isEmpty() ? null : parameter.isNumber() ? Double.valueOf(value) : value);
        }
        return json;
    }
}

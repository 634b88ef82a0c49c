package io.kicker.cli.internal.model;

import io.kicker.models.Meter;
import io.kicker.models.Metric;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.Outcome;
import io.kicker.models.shared.Pairs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Runs one scenario. */
@Command(
        name = "run",
        description = "Run a scenario in virtual time, and name the resource that limits it.",
        footer = {"", "Example:", "  kicker model run fnp interactive users=48 think_s=1"})
final class RunCommand extends CatalogCommand {
    private static final double SATURATED = 0.9;

    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL_HELP)
    String model = "";

    @Parameters(index = "1", paramLabel = "SCENARIO", description = "'kicker model list MODEL' shows them.")
    String scenario = "";

    @Parameters(index = "2..*", paramLabel = "KEY=VALUE", description = "The scenario's parameters, or constants.")
    List<String> parameters = new ArrayList<>();

    @Mixin
    final SimulationOptions options = new SimulationOptions();

    @Override
    int call(Catalog catalog) {
        Outcome outcome = asUsage(
                () -> resolveFor(catalog, model, scenario).run(scenario, Pairs.parse(parameters), options.seed));
        if (options.json) {
            printJson(toJson(outcome));
            return DONE;
        }
        var metrics = new ArrayList<List<String>>();
        for (Metric metric : outcome.metrics()) {
            metrics.add(List.of(metric.name(), TextPlot.number(metric.value()) + " " + metric.unit()));
        }
        printTable(metrics);
        print("");
        var meters = new ArrayList<List<String>>();
        meters.add(List.of("resource", "busy", "mean queue"));
        for (Meter meter : outcome.meters()) {
            double queue = Math.rint(100 * meter.meanQueue()) / 100;
            meters.add(List.of(meter.name(), percent(meter), TextPlot.number(queue)));
        }
        printTable(meters);
        outcome.busiest().ifPresent(meter -> print(System.lineSeparator() + limit(meter)));
        return DONE;
    }

    static Map<String, Double> toJson(Outcome outcome) {
        var json = new LinkedHashMap<String, Double>();
        for (Metric metric : outcome.metrics()) {
            json.put(metric.name(), metric.value());
        }
        return json;
    }

    private static String limit(Meter busiest) {
        String named = busiest.name() + " (" + percent(busiest) + " busy)";
        return busiest.busyShare() >= SATURATED
                ? "Limited by " + named + "."
                : "Nothing is saturated, so the load or the round trip sets the pace. The first limit is " + named
                        + ".";
    }

    static String percent(Meter meter) {
        return Math.round(100 * meter.busyShare()) + "%";
    }
}

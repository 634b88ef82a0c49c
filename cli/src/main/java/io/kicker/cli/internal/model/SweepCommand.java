package io.kicker.cli.internal.model;

import io.kicker.models.Metric;
import io.kicker.models.internal.catalog.Catalog;
import io.kicker.models.internal.parts.Pairs;
import io.kicker.models.internal.study.Sweep;
import io.kicker.models.internal.study.Sweep.Point;
import io.kicker.pvdata.PvJson;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a scenario over a range of one parameter. */
@Command(
        name = "sweep",
        description = "Vary one parameter, plot a metric, and find the knee.",
        footer = {
            "",
            "Examples:",
            "  kicker model sweep fnp interactive users=1..96 think_s=1",
            "  kicker model sweep dxu rx write_bytes=1536,6144,24576,98304 --log"
        })
final class SweepCommand extends CatalogCommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL_HELP)
    String model = "";

    @Parameters(index = "1", paramLabel = "SCENARIO", description = "'kicker model list MODEL' shows them.")
    String scenario = "";

    @Parameters(index = "2..*", paramLabel = "KEY=VALUE", description = "One of them is FROM..TO, or a list A,B,C.")
    List<String> parameters = new ArrayList<>();

    @Option(names = "--metric", paramLabel = "NAME", description = "What to plot (default: the scenario's first).")
    @Nullable
    String metricName;

    @Option(names = "--points", paramLabel = "N", description = "How many values a range gives (default: 20).")
    int points = 20;

    @Option(names = "--log", description = "Space and plot the values logarithmically.")
    boolean logarithmic;

    @Mixin
    final SimulationOptions options = new SimulationOptions();

    @Override
    int call(Catalog catalog) {
        Sweep sweep = asUsage(() -> Sweep.of(
                resolveFor(catalog, model, scenario),
                scenario,
                Pairs.parse(parameters),
                new Sweep.Spacing(points, logarithmic),
                options.seed));
        var first = sweep.points().get(0).outcome();
        String chosen = metricName;
        Metric metric = chosen == null ? first.metrics().get(0) : asUsage(() -> first.metric(chosen));
        Optional<Point> knee = sweep.knee(metric.name());
        PrintWriter out = invocation().out();
        if (options.json) {
            out.println(PvJson.write(toJson(sweep, metric.name(), knee)));
            return DONE;
        }
        String heading = metric.name() + " (" + metric.unit() + ")";
        var table = new Columns().add(sweep.parameter(), heading, "busiest");
        var plot = new TextPlot(sweep.parameter(), heading, logarithmic);
        for (Point point : sweep.points()) {
            double y = point.outcome().value(metric.name());
            String busiest = point.outcome()
                    .busiest()
                    .map(meter -> meter.name() + " " + RunCommand.percent(meter))
                    .orElse("");
            table.add(Columns.number(point.x()), Columns.number(y), busiest);
            plot.add(point.x(), y, knee.equals(Optional.of(point)) ? 'K' : '*');
        }
        table.print(out);
        out.println();
        plot.print(out);
        out.println();
        out.println(knee.map(point -> "The knee (K) is at %s=%s, with %s %s %s."
                        .formatted(
                                sweep.parameter(),
                                Columns.number(point.x()),
                                metric.name(),
                                Columns.number(point.outcome().value(metric.name())),
                                metric.unit()))
                .orElse("There is no knee in this range."));
        return DONE;
    }

    private static Map<String, @Nullable Object> toJson(Sweep sweep, String metric, Optional<Point> knee) {
        var rows = new ArrayList<Map<String, Object>>();
        for (Point point : sweep.points()) {
            var row = new LinkedHashMap<String, Object>();
            row.put("value", point.x());
            row.put("metrics", RunCommand.toJson(point.outcome()));
            point.outcome().busiest().ifPresent(meter -> row.put("busiest", meter.name()));
            rows.add(row);
        }
        var json = new LinkedHashMap<String, @Nullable Object>();
        json.put("parameter", sweep.parameter());
        json.put("metric", metric);
        json.put("knee", knee.map(Point::x).orElse(null));
        json.put("points", rows);
        return json;
    }
}

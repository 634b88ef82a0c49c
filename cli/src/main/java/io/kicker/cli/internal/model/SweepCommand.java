package io.kicker.cli.internal.model;

import io.kicker.models.Meter;
import io.kicker.models.Metric;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.Outcome;
import io.kicker.models.shared.Pairs;
import io.kicker.models.shared.study.Sweep;
import io.kicker.models.shared.study.Sweep.Point;
import java.util.ArrayList;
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
        if (options.json) {
            printJson(toJson(sweep, metric.name(), knee));
            return DONE;
        }
        String heading = metric.name() + " (" + metric.unit() + ")";
        var table = new ArrayList<List<String>>();
        table.add(List.of(sweep.parameter(), heading, "busiest"));
        var plot = new TextPlot(sweep.parameter(), heading, logarithmic);
        for (Point point : sweep.points()) {
            double y = point.outcome().value(metric.name());
            String busiest = point.outcome()
                    .busiest()
                    .map(meter -> meter.name() + " " + RunCommand.percent(meter))
                    .orElse("");
            table.add(List.of(TextPlot.number(point.x()), TextPlot.number(y), busiest));
            plot.add(point.x(), y, knee.equals(Optional.of(point)) ? 'K' : '*');
        }
        printTable(table);
        print("");
        plot.print(out());
        print("");
        print(knee.map(point -> "The knee (K) is at %s=%s, with %s %s %s."
                        .formatted(
                                sweep.parameter(),
                                TextPlot.number(point.x()),
                                metric.name(),
                                TextPlot.number(point.outcome().value(metric.name())),
                                metric.unit()))
                .orElse("There is no knee in this range."));
        return DONE;
    }

    private static Object toJson(Sweep sweep, String metric, Optional<Point> knee) {
        record Row(double value, Map<String, Double> metrics, Optional<String> busiest) {}
        record Report(
                String parameter, String metric, @Nullable Double knee, List<Row> points) {}
        var rows = new ArrayList<Row>();
        for (Point point : sweep.points()) {
            Outcome outcome = point.outcome();
            rows.add(new Row(
                    point.x(), RunCommand.toJson(outcome), outcome.busiest().map(Meter::name)));
        }
        return new Report(sweep.parameter(), metric, knee.map(Point::x).orElse(null), rows);
    }
}

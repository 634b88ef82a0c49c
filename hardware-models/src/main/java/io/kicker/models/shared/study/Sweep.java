package io.kicker.models.shared.study;

import io.kicker.models.Parameter;
import io.kicker.models.Values;
import io.kicker.models.shared.Outcome;
import io.kicker.models.shared.Profile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A scenario run for rising values of one parameter. */
public record Sweep(String parameter, List<Point> points) {
    public static final int MAX_POINTS = 200;

    /** A curve that strays less from a straight line than this share of its height has no knee. */
    private static final double LEAST_BEND = 0.1;

    /** Nor has one that changes by less than this share, which may be noise. */
    private static final double LEAST_CHANGE = 0.05;

    public record Point(double x, Outcome outcome) {}

    /** How the values of a range are chosen. */
    public record Spacing(int points, boolean logarithmic) {
        public Spacing {
            if (points < 2 || points > MAX_POINTS) {
                throw new IllegalArgumentException("a sweep has 2 to " + MAX_POINTS + " points, not " + points);
            }
        }
    }

    /**
     * Runs a sweep.
     *
     * @param given the parameters, of which one is a range like {@code 1..96} or a list like {@code 1,2,4}
     */
    public static Sweep of(Profile profile, String scenario, Map<String, String> given, Spacing spacing, long seed) {
        List<String> varied = given.entrySet().stream()
                .filter(entry ->
                        entry.getValue().contains("..") || entry.getValue().contains(","))
                .map(Map.Entry::getKey)
                .toList();
        if (varied.size() != 1) {
            throw new IllegalArgumentException(
                    "give exactly one parameter as a range or list: users=1..96 or users=1,2,4");
        }
        String name = varied.get(0);
        var points = new ArrayList<Point>();
        for (double x : values(profile.parameters(scenario), name, given.getOrDefault(name, ""), spacing)) {
            var values = new HashMap<>(given);
            values.put(name, String.valueOf(x));
            points.add(new Point(x, profile.run(scenario, values, seed)));
        }
        return new Sweep(name, points);
    }

    private static double[] values(List<Parameter> parameters, String name, String text, Spacing spacing) {
        boolean range = text.contains("..");
        String[] items = range ? text.split("\\.\\.", 2) : text.split(",", -1);
        List<Values> checked = Arrays.stream(items)
                .map(item -> Values.of(parameters, Map.of(name, item)))
                .toList();
        Parameter parameter = parameters.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow();
        if (!parameter.isNumber()) {
            throw new IllegalArgumentException(name + " is not a number, so it cannot be swept");
        }
        double[] xs = checked.stream()
                .mapToDouble(values -> values.number(name))
                .sorted()
                .distinct()
                .toArray();
        if (xs.length < 2 || xs.length > MAX_POINTS) {
            throw new IllegalArgumentException("a sweep has 2 to " + MAX_POINTS + " different values");
        } else if (spacing.logarithmic() && xs[0] <= 0) {
            throw new IllegalArgumentException("a logarithmic sweep must start above 0");
        }
        return range ? between(xs[0], xs[1], spacing, parameter.isInteger()) : xs;
    }

    private static double[] between(double from, double to, Spacing spacing, boolean whole) {
        return IntStream.range(0, spacing.points())
                .mapToDouble(i -> (double) i / (spacing.points() - 1))
                .map(t -> spacing.logarithmic() ? from * Math.pow(to / from, t) : from + t * (to - from))
                .map(x -> whole
                        ? Math.rint(x)
                        : BigDecimal.valueOf(x).round(new MathContext(6)).doubleValue())
                .map(x -> Math.max(from, Math.min(to, x)))
                .distinct()
                .toArray();
    }

    /** The point at which a metric's curve is furthest from the straight line between its ends. */
    public Optional<Point> knee(String metric) {
        double[] ys = points.stream()
                .mapToDouble(point -> point.outcome().value(metric))
                .toArray();
        var range = Arrays.stream(ys).summaryStatistics();
        double height = range.getMax() - range.getMin();
        if (height <= LEAST_CHANGE * Math.abs(range.getMax())) {
            return Optional.empty();
        }
        int last = ys.length - 1;
        double slope =
                (ys[last] - ys[0]) / (points.get(last).x() - points.get(0).x());
        Optional<Point> knee = Optional.empty();
        double furthest = LEAST_BEND * height;
        for (int i = 1; i < last; i++) {
            double distance = Math.abs(
                    ys[i] - ys[0] - slope * (points.get(i).x() - points.get(0).x()));
            if (distance > furthest) {
                furthest = distance;
                knee = Optional.of(points.get(i));
            }
        }
        return knee;
    }
}

package io.kicker.models.shared.study;

import io.kicker.models.Parameter;
import io.kicker.models.shared.Profile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;

/**
 * Least squares over the logarithms of some constants, by Levenberg and Marquardt's method. A point holds the
 * logarithm of each constant's ratio to its first guess.
 */
final class Calibration {
    /** Wide enough for a slope to stand out from a simulation's noise. */
    private static final double STEP = 0.04;

    /** Inside a row's range, a weak pull towards its printed value. */
    private static final double PULL_TO_VALUE = 0.2;

    /** Where the rows cannot tell constants apart, a still weaker pull towards the first guesses. */
    private static final double PULL_TO_GUESS = 0.002;

    private static final int MAX_ITERATIONS = 25;
    private static final MathContext DIGITS = new MathContext(4);

    private final Profile start;
    private final List<Parameter> constants = new ArrayList<>();
    private final List<Measurement> rows;
    private final long seed;

    /** The indices of the rows that depend on each constant, so that a slope needs only their experiments. */
    private final List<int[]> dependents = new ArrayList<>();

    /** The optimiser asks for the value and then the slopes at each point, which need the same runs. */
    private final Map<Profile, double[]> evaluated = new HashMap<>();

    /** Takes those of the candidates that some row depends on. */
    Calibration(Profile start, List<Parameter> candidates, List<Measurement> rows, long seed) {
        this.start = start;
        this.rows = rows;
        this.seed = seed;
        double[] before = results(start);
        for (Parameter constant : candidates) {
            double probe = guess(constant) * 2 <= constant.max() ? 2 : 0.5;
            double[] after = results(start.with(Map.of(constant.name(), scaled(constant, probe))), rows);
            int[] changed = IntStream.range(0, rows.size())
                    .filter(r -> after[r] != before[r])
                    .toArray();
            if (changed.length > 0) {
                constants.add(constant);
                dependents.add(changed);
            }
        }
    }

    List<String> varied() {
        return constants.stream().map(Parameter::name).toList();
    }

    Profile solve() {
        if (constants.isEmpty()) {
            return start;
        }
        var problem = new LeastSquaresBuilder()
                .model(this::residuals, this::slopes)
                .lazyEvaluation(true)
                .start(new double[constants.size()])
                .target(new double[rows.size() + constants.size()])
                .checker((iteration, previous, current) -> iteration >= MAX_ITERATIONS)
                .maxIterations(Integer.MAX_VALUE)
                .maxEvaluations(Integer.MAX_VALUE)
                .build();
        var optimizer = new LevenbergMarquardtOptimizer()
                .withInitialStepBoundFactor(0.5)
                .withCostRelativeTolerance(1e-3)
                .withParameterRelativeTolerance(1e-3);
        return at(optimizer.optimize(problem).getPoint().toArray());
    }

    private Profile at(double[] point) {
        var values = new HashMap<String, String>();
        for (int i = 0; i < point.length; i++) {
            values.put(constants.get(i).name(), scaled(constants.get(i), StrictMath.exp(point[i])));
        }
        return start.with(values);
    }

    private String scaled(Parameter constant, double factor) {
        double value = Math.min(constant.max(), guess(constant) * factor);
        value = constant.isInteger()
                ? Math.rint(value)
                : BigDecimal.valueOf(value).round(DIGITS).doubleValue();
        return constant.check(String.valueOf(Math.max(constant.min(), Math.min(constant.max(), value))));
    }

    private double guess(Parameter constant) {
        return Double.parseDouble(start.valueOf(constant));
    }

    private double[] results(Profile profile) {
        return evaluated.computeIfAbsent(profile, unseen -> results(unseen, rows));
    }

    private double[] results(Profile profile, List<Measurement> wanted) {
        return Validation.of(profile, wanted, seed).rows().stream()
                .mapToDouble(row -> row.simulated().orElseThrow())
                .toArray();
    }

    /** One for each row, and then one for each constant. */
    private double[] residuals(double[] point) {
        double[] results = results(at(point));
        var residuals = new double[rows.size() + point.length];
        for (int i = 0; i < results.length; i++) {
            Measurement row = rows.get(i);
            residuals[i] = row.miss(results[i]) + PULL_TO_VALUE * (results[i] - row.value()) / Math.abs(row.value());
        }
        for (int c = 0; c < point.length; c++) {
            residuals[rows.size() + c] = point[c] * PULL_TO_GUESS;
        }
        return residuals;
    }

    private double[][] slopes(double[] point) {
        double[] here = results(at(point));
        var slopes = new double[rows.size() + point.length][point.length];
        for (int c = 0; c < point.length; c++) {
            Parameter constant = constants.get(c);
            double step = guess(constant) * StrictMath.exp(point[c] + STEP) > constant.max() ? -STEP : STEP;
            int[] changed = dependents.get(c);
            double[] moved = point.clone();
            moved[c] += step;
            double[] there = results(
                    at(moved), Arrays.stream(changed).mapToObj(rows::get).toList());
            for (int i = 0; i < changed.length; i++) {
                int r = changed[i];
                Measurement row = rows.get(r);
                double weight = PULL_TO_VALUE + (row.miss(here[r]) == 0 ? 0 : 1);
                slopes[r][c] = weight * (there[i] - here[r]) / step / Math.abs(row.value());
            }
            slopes[rows.size() + c][c] = PULL_TO_GUESS;
        }
        return slopes;
    }
}

package io.kicker.bench.internal.result;

import io.kicker.bench.internal.result.Finding.Verdict;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** One estimate over another, with Welch's confidence interval. With too few samples it runs from 0 to infinity. */
public record Ratio(double value, double low, double high) {
    /** How far apart two rates may be and still count as level. */
    public static final double LEVEL = 1.25;

    public static Ratio of(Estimate above, Estimate below) {
        return of(above, below, Estimate.CONFIDENCE);
    }

    public static Ratio of(Estimate above, Estimate below, double confidence) {
        double value = above.value() / below.value();
        if (!hasKnownSpread(above) || !hasKnownSpread(below)) {
            return new Ratio(value, 0, Double.POSITIVE_INFINITY);
        }
        double first = squaredError(above);
        double second = squaredError(below);
        double both = first + second;
        if (both == 0) {
            return new Ratio(value, value, value);
        }
        double freedom = both * both / (first * first / freedom(above) + second * second / freedom(below));
        double margin = Math.exp(Estimate.student(freedom, confidence) * Math.sqrt(both));
        return new Ratio(value, value / margin, value * margin);
    }

    private static boolean hasKnownSpread(Estimate estimate) {
        return estimate.samples().size() != 1 && estimate.samples().stream().allMatch(sample -> sample > 0);
    }

    private static double squaredError(Estimate estimate) {
        var logarithms = new SummaryStatistics();
        estimate.samples().forEach(sample -> logarithms.addValue(Math.log(sample)));
        return logarithms.getN() == 0 ? 0 : logarithms.getVariance() / logarithms.getN();
    }

    private static int freedom(Estimate estimate) {
        return Math.max(1, estimate.samples().size() - 1);
    }

    /** Only an interval that is wholly inside the bounds, or wholly outside, decides. */
    public Verdict liesBetween(double least, double most) {
        if (low >= least && high <= most) {
            return Verdict.HOLDS;
        }
        return high < least || low > most ? Verdict.CONTRADICTED : Verdict.UNDECIDED;
    }

    public Verdict isLevel() {
        return liesBetween(1 / LEVEL, LEVEL);
    }

    public boolean isBounded() {
        return Double.isFinite(high);
    }

    @Override
    public String toString() {
        return NumberText.of(value) + " times"
                + (isBounded() && low < high ? " (" + NumberText.of(low) + " to " + NumberText.of(high) + ")" : "");
    }
}

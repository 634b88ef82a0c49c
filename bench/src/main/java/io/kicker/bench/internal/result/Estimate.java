package io.kicker.bench.internal.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * A quantity with its 95% confidence interval, which is absent if there are fewer than two samples.
 *
 * @param samples one for each round; none for a figure that was not measured
 */
public record Estimate(
        double value,
        @JsonSetter(nulls = Nulls.SET) @Nullable Double low,
        @JsonSetter(nulls = Nulls.SET) @Nullable Double high,
        List<Double> samples) {
    static final double CONFIDENCE = 0.95;

    public Estimate {
        samples = List.copyOf(samples);
    }

    /** A figure that was published or computed. */
    public static Estimate exactly(double value) {
        return new Estimate(value, null, null, List.of());
    }

    /** The geometric mean, since disturbances scale a rate; the arithmetic mean if a sample is zero. */
    public static Estimate of(List<Double> samples) {
        if (samples.size() == 1) {
            return new Estimate(samples.get(0), null, null, samples);
        }
        boolean positive = samples.stream().allMatch(sample -> sample > 0);
        var statistics = new SummaryStatistics();
        samples.forEach(sample -> statistics.addValue(positive ? Math.log(sample) : sample));
        double mean = statistics.getMean();
        double margin = student(samples.size() - 1, CONFIDENCE) * Math.sqrt(statistics.getVariance() / samples.size());
        return positive
                ? new Estimate(Math.exp(mean), Math.exp(mean - margin), Math.exp(mean + margin), samples)
                : new Estimate(mean, Math.max(0, mean - margin), mean + margin, samples);
    }

    /** The distance to the interval's upper end, which is the farther, as a share of the value; infinite without one. */
    public double error() {
        if (high == null) {
            return Double.POSITIVE_INFINITY;
        }
        return high == value ? 0 : high / value - 1;
    }

    static double student(double degreesOfFreedom, double confidence) {
        return new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability((1 + confidence) / 2);
    }
}

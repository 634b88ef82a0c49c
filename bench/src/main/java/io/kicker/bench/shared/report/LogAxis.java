package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.NumberText;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.DoubleStream;

/** A logarithmic scale from values to the coordinates between {@code from} and {@code to}. */
record LogAxis(double least, double most, double from, double to) {
    private static final int[] STEPS = {1, 2, 5};

    /** The shortest axis that holds these values and ends on a 1, 2 or 5. */
    static LogAxis around(DoubleStream values, double from, double to) {
        DoubleSummaryStatistics range = values.summaryStatistics();
        var marks = new TreeSet<>(marks(range.getMin() / 10, range.getMax() * 10));
        double low = Objects.requireNonNullElse(marks.floor(range.getMin()), range.getMin());
        Double high = marks.tailSet(low, false).ceiling(range.getMax());
        return new LogAxis(low, Objects.requireNonNullElse(high, range.getMax() * 10), from, to);
    }

    /** Values beyond the ends are drawn at them. */
    double at(double value) {
        double share = Math.log(Math.max(least, Math.min(most, value)) / least) / Math.log(most / least);
        return from + share * (to - from);
    }

    /** Powers of ten, and the 2s and 5s too if there are few of those. */
    List<Double> ticks() {
        List<Double> marks = marks(least, most);
        return marks.size() <= 9
                ? marks
                : marks.stream()
                        .filter(mark -> Math.abs(Math.log10(mark) - Math.rint(Math.log10(mark))) < 1e-9)
                        .toList();
    }

    private static List<Double> marks(double least, double most) {
        var marks = new ArrayList<Double>();
        for (int power = (int) Math.floor(Math.log10(least)); power <= Math.log10(most) + 1; power++) {
            for (int step : STEPS) {
                double mark = Double.parseDouble(step + "e" + power);
                if (mark >= least && mark <= most) {
                    marks.add(mark);
                }
            }
        }
        return marks;
    }

    static String label(double tick) {
        if (tick >= 1e9) {
            return NumberText.of(tick / 1e9) + "G";
        } else if (tick >= 1e6) {
            return NumberText.of(tick / 1e6) + "M";
        }
        return tick >= 1e3 ? NumberText.of(tick / 1e3) + "k" : NumberText.of(tick);
    }
}

package io.kicker.ioc.internal.loading.dbfile;

import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Collects the numbers of a breakpoint table, and checks that the table can be used in both directions. */
final class BreakTableBuilder {
    private static final Pattern NUMBER = Pattern.compile("\\s*[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d+)?\\s*");
    private static final Pattern HEX = Pattern.compile("[+-]?0[xX]\\p{XDigit}{1,15}");

    private final String name;
    private final DoubleStream.Builder raw = DoubleStream.builder();
    private final DoubleStream.Builder engineering = DoubleStream.builder();
    private int count;

    BreakTableBuilder(String name) {
        this.name = name;
    }

    /** Adds the next raw or engineering value, and says whether it was a number. */
    boolean add(String text) {
        boolean hex = HEX.matcher(text).matches();
        if (!hex && !NUMBER.matcher(text).matches()) {
            return false;
        }
        (count++ % 2 == 0 ? raw : engineering).add(hex ? (double) Long.decode(text) : Double.parseDouble(text));
        return true;
    }

    /** @throws IllegalArgumentException if the table is not sound */
    void deliver(DbHandler handler) {
        if (count % 2 != 0 || count < 4) {
            throw fault("needs two or more pairs of numbers, but has " + count + " numbers");
        }
        double[] x = raw.build().toArray();
        double[] y = engineering.build().toArray();
        boolean falls = (y[1] - y[0]) / (x[1] - x[0]) < 0;
        for (int i = 1; i < x.length; i++) {
            double slope = (y[i] - y[i - 1]) / (x[i] - x[i - 1]);
            if (slope == 0 || (slope < 0) != falls) {
                throw fault((slope == 0 ? "is flat" : "changes direction") + " before point " + (i + 1));
            }
        }
        handler.breakTable(name, x, y);
    }

    private IllegalArgumentException fault(String cause) {
        return new IllegalArgumentException("breakpoint table " + name + " " + cause);
    }
}

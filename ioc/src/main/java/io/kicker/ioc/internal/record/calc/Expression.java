package io.kicker.ioc.internal.record.calc;

import io.kicker.limit.Settings;

/**
 * A compiled CALC expression. It is immutable, so records and threads can share it. One of Base's dialect is evaluated
 * here, without allocating.
 *
 * @param inputs the arguments that are read before they are assigned, with A as bit 0
 * @param stores the arguments that are assigned, with A as bit 0
 */
public record Expression(String text, Node root, int inputs, int stores) {
    /** How many arguments there are, A to U. */
    public static final int ARGUMENTS = 21;

    /**
     * Compiles an expression over the arguments A to U.
     *
     * @throws IllegalArgumentException with the cause and its position, if the text is empty or not an expression
     */
    public static Expression compile(String text, Settings settings) {
        return compile(text, ARGUMENTS, settings);
    }

    /** Compiles an expression that may use only the first {@code arguments} letters, of up to 26. */
    public static Expression compile(String text, int arguments, Settings settings) {
        return new ExpressionParser(text, CalcDialect.BASE, arguments, settings).parse();
    }

    /**
     * Computes the result.
     *
     * @param arguments A, B and so on, which assignments change in place
     * @param val what VAL stands for
     */
    public double evaluate(double[] arguments, double val) {
        return root.evaluate(arguments, 0, val);
    }

    /** Computes the result from arguments that begin at {@code offset}. */
    public double evaluate(double[] arguments, int offset, double val) {
        return root.evaluate(arguments, offset, val);
    }

    @Override
    public String toString() {
        return text;
    }
}

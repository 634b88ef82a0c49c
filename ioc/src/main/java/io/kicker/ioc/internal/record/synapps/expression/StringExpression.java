package io.kicker.ioc.internal.record.synapps.expression;

import org.jspecify.annotations.Nullable;

/** A compiled expression in the calc module's language. It is immutable. */
public final class StringExpression {
    private final Term root;
    private final boolean usesText;

    StringExpression(Term root, boolean usesText) {
        this.root = root;
        this.usesText = usesText;
    }

    /**
     * Compiles an expression.
     *
     * @throws IllegalArgumentException with the cause and its position, if the text is none
     */
    public static StringExpression compile(String text) {
        return new StringExpressionParser(text).parse();
    }

    /** The result; null if there is none, or if it is not finite. */
    public @Nullable CalcValue evaluate(Variables variables) {
        try {
            CalcValue result = root.evaluate(new Term.Run(variables));
            return Double.isFinite(result.number()) ? result : null;
        } catch (ArithmeticException noResult) {
            return null;
        }
    }

    /** A result as SVAL shows it. The record's precision counts only if the expression has no strings in it. */
    public String show(CalcValue result, int precision) {
        return result.text(usesText ? CalcValue.DECIMALS : precision);
    }
}

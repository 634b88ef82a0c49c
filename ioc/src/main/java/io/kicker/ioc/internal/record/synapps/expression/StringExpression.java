package io.kicker.ioc.internal.record.synapps.expression;

import io.kicker.ioc.internal.record.calc.CalcDialect;
import io.kicker.ioc.internal.record.calc.CalcOperation;
import io.kicker.ioc.internal.record.calc.ExpressionParser;
import io.kicker.ioc.internal.record.calc.Node;
import io.kicker.limit.Settings;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled expression in the calc module's language. It is immutable. */
public final class StringExpression {
    /** The numbers are A to P. */
    private static final int NUMBERS = 16;

    private static final Set<CalcOperation> WITH_STRINGS =
            EnumSet.range(CalcOperation.STRING_AT, CalcOperation.REPLACE);

    private final Node root;
    private final boolean usesStrings;

    private StringExpression(Node root) {
        this.root = root;
        usesStrings = usesStrings(root);
    }

    /**
     * Compiles an expression.
     *
     * @throws IllegalArgumentException with the cause and its position, if the text is none
     */
    public static StringExpression compile(String text, Settings settings) {
        return new StringExpression(new ExpressionParser(text, CalcDialect.STRINGS, NUMBERS, settings)
                .parse()
                .root());
    }

    private static boolean usesStrings(Node node) {
        return WITH_STRINGS.contains(node.operation)
                || Stream.of(node.first, node.second, node.third)
                        .anyMatch(operand -> !operand.equals(node) && usesStrings(operand));
    }

    /** The result; null if there is none, or if it is not finite. */
    public @Nullable CalcValue evaluate(Variables variables) {
        try {
            CalcValue result = new Evaluation(variables).valueOf(root);
            return Double.isFinite(result.number()) ? result : null;
        } catch (ArithmeticException noResult) {
            return null;
        }
    }

    /** A result as SVAL shows it. The record's precision counts only if the expression has no strings in it. */
    public String show(CalcValue result, int precision) {
        return result.text(usesStrings ? CalcValue.DECIMALS : precision);
    }
}

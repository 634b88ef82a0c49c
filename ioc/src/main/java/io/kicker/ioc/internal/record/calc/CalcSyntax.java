package io.kicker.ioc.internal.record.calc;

import static java.util.Map.entry;

import java.util.Map;

/** How CALC spells its operators, functions and constants. */
public final class CalcSyntax {
    /** An operator between two operands. All associate to the left, and a greater strength binds more tightly. */
    public record Infix(CalcOperation operation, int strength) {}

    /** The longest word has this many characters. */
    public static final int LONGEST = 8;

    public static final Map<String, Infix> INFIXES = Map.ofEntries(
            infix("||", CalcOperation.OR, 1),
            infix("|", CalcOperation.BIT_OR, 1),
            infix("OR", CalcOperation.BIT_OR, 1),
            infix("XOR", CalcOperation.BIT_XOR, 1),
            infix("&&", CalcOperation.AND, 2),
            infix("&", CalcOperation.BIT_AND, 2),
            infix("AND", CalcOperation.BIT_AND, 2),
            infix("<<", CalcOperation.SHIFT_LEFT, 2),
            infix(">>", CalcOperation.SHIFT_RIGHT, 2),
            infix(">>>", CalcOperation.SHIFT_RIGHT_UNSIGNED, 2),
            infix("=", CalcOperation.EQUAL, 3),
            infix("==", CalcOperation.EQUAL, 3),
            infix("#", CalcOperation.UNEQUAL, 3),
            infix("!=", CalcOperation.UNEQUAL, 3),
            infix("<", CalcOperation.LESS, 3),
            infix("<=", CalcOperation.AT_MOST, 3),
            infix(">", CalcOperation.GREATER, 3),
            infix(">=", CalcOperation.AT_LEAST, 3),
            infix("+", CalcOperation.ADD, 4),
            infix("-", CalcOperation.SUBTRACT, 4),
            infix("*", CalcOperation.MULTIPLY, 5),
            infix("/", CalcOperation.DIVIDE, 5),
            infix("%", CalcOperation.REMAINDER, 5),
            infix("^", CalcOperation.POWER, 6),
            infix("**", CalcOperation.POWER, 6));

    /** Signs and functions, which stand before their operands and bind more tightly than any infix. */
    public static final Map<String, CalcOperation> PREFIXES = Map.ofEntries(
            entry("-", CalcOperation.NEGATE),
            entry("!", CalcOperation.NOT),
            entry("~", CalcOperation.COMPLEMENT),
            entry("NOT", CalcOperation.COMPLEMENT),
            entry("ABS", CalcOperation.ABS),
            entry("SQR", CalcOperation.SQRT),
            entry("SQRT", CalcOperation.SQRT),
            entry("EXP", CalcOperation.EXP),
            entry("LN", CalcOperation.LN),
            entry("LOGE", CalcOperation.LN),
            entry("LOG", CalcOperation.LOG10),
            entry("CEIL", CalcOperation.CEIL),
            entry("FLOOR", CalcOperation.FLOOR),
            entry("NINT", CalcOperation.NINT),
            entry("SIN", CalcOperation.SIN),
            entry("COS", CalcOperation.COS),
            entry("TAN", CalcOperation.TAN),
            entry("ASIN", CalcOperation.ASIN),
            entry("ACOS", CalcOperation.ACOS),
            entry("ATAN", CalcOperation.ATAN),
            entry("SINH", CalcOperation.SINH),
            entry("COSH", CalcOperation.COSH),
            entry("TANH", CalcOperation.TANH),
            entry("ISINF", CalcOperation.IS_INFINITE),
            entry("ISNAN", CalcOperation.IS_NAN),
            entry("FINITE", CalcOperation.IS_FINITE),
            entry("MIN", CalcOperation.MIN),
            entry("MAX", CalcOperation.MAX),
            entry("FMOD", CalcOperation.FMOD),
            entry("ATAN2", CalcOperation.ATAN2));

    /** Operands that have a name of their own. */
    static final Map<String, Node> NAMES = Map.of(
            "VAL", Node.of(CalcOperation.VAL),
            "RNDM", Node.of(CalcOperation.RANDOM),
            "PI", Node.constant(Math.PI),
            "D2R", Node.constant(Math.PI / 180),
            "R2D", Node.constant(180 / Math.PI),
            "NAN", Node.constant(Double.NaN),
            "INF", Node.constant(Double.POSITIVE_INFINITY),
            "INFINITY", Node.constant(Double.POSITIVE_INFINITY));

    private CalcSyntax() {}

    private static Map.Entry<String, Infix> infix(String spelling, CalcOperation operation, int strength) {
        return entry(spelling, new Infix(operation, strength));
    }
}

package io.kicker.ioc.internal.calc;

import static java.util.Map.entry;

import java.util.Map;

/** How CALC spells its operators, functions and constants. */
public final class Vocabulary {
    /** An operator between two operands. All associate to the left, and a greater strength binds more tightly. */
    public record Infix(Operation operation, int strength) {}

    /** The longest word has this many characters. */
    public static final int LONGEST = 8;

    public static final Map<String, Infix> INFIXES = Map.ofEntries(
            infix("||", Operation.OR, 1),
            infix("|", Operation.BIT_OR, 1),
            infix("OR", Operation.BIT_OR, 1),
            infix("XOR", Operation.BIT_XOR, 1),
            infix("&&", Operation.AND, 2),
            infix("&", Operation.BIT_AND, 2),
            infix("AND", Operation.BIT_AND, 2),
            infix("<<", Operation.SHIFT_LEFT, 2),
            infix(">>", Operation.SHIFT_RIGHT, 2),
            infix(">>>", Operation.SHIFT_RIGHT_UNSIGNED, 2),
            infix("=", Operation.EQUAL, 3),
            infix("==", Operation.EQUAL, 3),
            infix("#", Operation.UNEQUAL, 3),
            infix("!=", Operation.UNEQUAL, 3),
            infix("<", Operation.LESS, 3),
            infix("<=", Operation.AT_MOST, 3),
            infix(">", Operation.GREATER, 3),
            infix(">=", Operation.AT_LEAST, 3),
            infix("+", Operation.ADD, 4),
            infix("-", Operation.SUBTRACT, 4),
            infix("*", Operation.MULTIPLY, 5),
            infix("/", Operation.DIVIDE, 5),
            infix("%", Operation.REMAINDER, 5),
            infix("^", Operation.POWER, 6),
            infix("**", Operation.POWER, 6));

    /** Signs and functions, which stand before their operands and bind more tightly than any infix. */
    public static final Map<String, Operation> PREFIXES = Map.ofEntries(
            entry("-", Operation.NEGATE),
            entry("!", Operation.NOT),
            entry("~", Operation.COMPLEMENT),
            entry("NOT", Operation.COMPLEMENT),
            entry("ABS", Operation.ABS),
            entry("SQR", Operation.SQRT),
            entry("SQRT", Operation.SQRT),
            entry("EXP", Operation.EXP),
            entry("LN", Operation.LN),
            entry("LOGE", Operation.LN),
            entry("LOG", Operation.LOG10),
            entry("CEIL", Operation.CEIL),
            entry("FLOOR", Operation.FLOOR),
            entry("NINT", Operation.NINT),
            entry("SIN", Operation.SIN),
            entry("COS", Operation.COS),
            entry("TAN", Operation.TAN),
            entry("ASIN", Operation.ASIN),
            entry("ACOS", Operation.ACOS),
            entry("ATAN", Operation.ATAN),
            entry("SINH", Operation.SINH),
            entry("COSH", Operation.COSH),
            entry("TANH", Operation.TANH),
            entry("ISINF", Operation.IS_INFINITE),
            entry("ISNAN", Operation.IS_NAN),
            entry("FINITE", Operation.IS_FINITE),
            entry("MIN", Operation.MIN),
            entry("MAX", Operation.MAX),
            entry("FMOD", Operation.FMOD),
            entry("ATAN2", Operation.ATAN2));

    /** Operands that have a name of their own. */
    static final Map<String, Node> NAMES = Map.of(
            "VAL", Node.of(Operation.VAL),
            "RNDM", Node.of(Operation.RANDOM),
            "PI", Node.constant(Math.PI),
            "D2R", Node.constant(Math.PI / 180),
            "R2D", Node.constant(180 / Math.PI),
            "NAN", Node.constant(Double.NaN),
            "INF", Node.constant(Double.POSITIVE_INFINITY),
            "INFINITY", Node.constant(Double.POSITIVE_INFINITY));

    private Vocabulary() {}

    private static Map.Entry<String, Infix> infix(String spelling, Operation operation, int strength) {
        return entry(spelling, new Infix(operation, strength));
    }
}

package io.kicker.ioc.internal.record.calc;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;

/** The words of one language of expressions. */
public final class CalcDialect {
    /** The longest word has this many characters. */
    static final int LONGEST_WORD = 8;

    /** CALC, as EPICS Base has it. */
    public static final CalcDialect BASE = new CalcDialect(false);

    /** The calc module's language, which also has strings, loops, and statements in parentheses. */
    public static final CalcDialect STRINGS = new CalcDialect(true);

    final boolean hasStrings;
    final Map<String, CalcOperation> infixes = new HashMap<>();

    /** Signs and functions, which stand before their operands and bind more tightly than any infix. */
    final Map<String, CalcOperation> prefixes = new HashMap<>();

    /** Operands that have a name of their own. */
    final Map<String, Node> names = new HashMap<>();

    private CalcDialect(boolean hasStrings) {
        this.hasStrings = hasStrings;
        for (CalcOperation operation :
                EnumSet.range(CalcOperation.NEGATE, hasStrings ? CalcOperation.WRITE : CalcOperation.POWER)) {
            operation.spellings.forEach(word -> (operation.strength > 0 ? infixes : prefixes).put(word, operation));
        }
        names.put("VAL", Node.of(CalcOperation.VAL));
        names.put("RNDM", Node.of(CalcOperation.RANDOM));
        names.put("PI", Node.constant(Math.PI));
        names.put("D2R", Node.constant(Math.PI / 180));
        names.put("R2D", Node.constant(180 / Math.PI));
        names.put("NAN", Node.constant(Double.NaN));
        names.put("INF", Node.constant(Double.POSITIVE_INFINITY));
        if (!hasStrings) {
            names.put("INFINITY", Node.constant(Double.POSITIVE_INFINITY));
            return;
        }
        infixes.put("-|", CalcOperation.SUBTRACT);
        prefixes.put("INT", CalcOperation.NINT);
        names.put("SVAL", Node.of(CalcOperation.SVAL));
        names.put("NRNDM", Node.of(CalcOperation.GAUSSIAN));
        double arcSecond = Math.PI / 180 / 3600;
        names.put("S2R", Node.constant(arcSecond));
        names.put("R2S", Node.constant(1 / arcSecond));
        for (char letter = 'A'; letter <= 'L'; letter++) {
            names.put("" + letter + letter, Node.of(CalcOperation.STRING_AT, Node.constant(letter - 'A')));
        }
    }
}

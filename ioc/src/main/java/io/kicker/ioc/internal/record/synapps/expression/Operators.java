package io.kicker.ioc.internal.record.synapps.expression;

import io.kicker.ioc.internal.record.calc.Arithmetic;
import io.kicker.ioc.internal.record.calc.CalcOperation;
import io.kicker.ioc.internal.record.calc.CalcSyntax;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import java.util.Map;
import java.util.Objects;

/** What stands between operands: CALC's operators, which mean something else for two strings, and four more. */
final class Operators {
    /** Numbers that are closer than this are equal. */
    private static final double TOLERANCE = 1e-11;

    /** The strengths of CALC's own are doubled, to leave room between them. */
    private static final Map<String, CalcSyntax.Infix> ADDED = Map.of(
            ">?", new CalcSyntax.Infix(CalcOperation.MAX, 5),
            "<?", new CalcSyntax.Infix(CalcOperation.MIN, 5),
            "-|", new CalcSyntax.Infix(CalcOperation.SUBTRACT, 8),
            "|-", new CalcSyntax.Infix(CalcOperation.SUBTRACT, 8));

    private Operators() {}

    static boolean has(String word) {
        return ADDED.containsKey(word) || CalcSyntax.INFIXES.containsKey(word);
    }

    static int strength(String word) {
        return infix(word).strength() * (ADDED.containsKey(word) ? 1 : 2);
    }

    private static CalcSyntax.Infix infix(String word) {
        return Objects.requireNonNull(ADDED.getOrDefault(word, CalcSyntax.INFIXES.get(word)));
    }

    static CalcValue apply(String word, CalcValue left, CalcValue right) {
        if (word.equals("|-") && left.isText() && right.isText()) {
            return splice(
                    left.text(),
                    left.text().lastIndexOf(right.text()),
                    right.text().length(),
                    "");
        }
        return apply(infix(word).operation(), left, right);
    }

    static CalcValue apply(CalcOperation operation, CalcValue left, CalcValue right) {
        boolean texts = left.isText() && right.isText();
        return switch (operation) {
            case ADD -> texts ? CalcValue.of(left.text() + right.text()) : calculate(operation, left, right);
            case SUBTRACT -> texts ? replace(left.text(), right.text(), "") : calculate(operation, left, right);
            case MAX -> texts ? (order(left, right) >= 0 ? left : right) : calculate(operation, left, right);
            case MIN -> texts ? (order(left, right) <= 0 ? left : right) : calculate(operation, left, right);
            case EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST ->
                CalcValue.of(Arithmetic.apply(operation, order(left, right), 0));
            case SHIFT_LEFT, SHIFT_RIGHT ->
                left.isText() ? shift(left.text(), operation, right) : calculate(operation, left, right);
            default -> calculate(operation, left, right);
        };
    }

    private static CalcValue calculate(CalcOperation operation, CalcValue left, CalcValue right) {
        double divisor = operation == CalcOperation.REMAINDER ? (int) right.number() : right.number();
        if (divisor == 0 && (operation == CalcOperation.DIVIDE || operation == CalcOperation.REMAINDER)) {
            throw new ArithmeticException("division by zero");
        }
        return CalcValue.of(Arithmetic.apply(operation, left.number(), right.number()));
    }

    /** Below, at or above zero, as the left is to the right; NaN if they have no order. */
    private static double order(CalcValue left, CalcValue right) {
        if (left.isText() && right.isText()) {
            return left.text().compareTo(right.text());
        }
        double difference = left.number() - right.number();
        return left.number() == right.number() || Math.abs(difference) < TOLERANCE ? 0 : difference;
    }

    private static CalcValue shift(String text, CalcOperation direction, CalcValue distance) {
        int places = Math.max(0, Math.min(EpicsStrings.SHORT, (int) distance.number()));
        return CalcValue.of(
                direction == CalcOperation.SHIFT_RIGHT
                        ? " ".repeat(places) + text
                        : text.substring(Math.min(places, text.length())));
    }

    /** A bound is an index, from the end if it is negative, or a string that lies just outside the result. */
    static CalcValue substring(String whole, CalcValue first, CalcValue last) {
        int from;
        if (first.isText()) {
            int found = whole.indexOf(first.text());
            from = found < 0 ? 0 : found + first.text().length();
        } else {
            from = Math.max(0, index(whole, first));
        }
        int to;
        if (last.isText()) {
            int found = last.text().isEmpty() ? -1 : whole.indexOf(last.text());
            to = found < 0 ? whole.length() : found;
        } else {
            to = Math.min(whole.length() - 1, index(whole, last)) + 1;
        }
        return CalcValue.of(from < to ? whole.substring(from, to) : "");
    }

    private static int index(String whole, CalcValue position) {
        int index = (int) position.number();
        return index < 0 ? index + whole.length() : index;
    }

    /** Replaces the first occurrence, if there is one. */
    static CalcValue replace(String whole, String old, String replacement) {
        return splice(whole, whole.indexOf(old), old.length(), replacement);
    }

    private static CalcValue splice(String whole, int at, int length, String replacement) {
        return CalcValue.of(at < 0 ? whole : whole.substring(0, at) + replacement + whole.substring(at + length));
    }
}

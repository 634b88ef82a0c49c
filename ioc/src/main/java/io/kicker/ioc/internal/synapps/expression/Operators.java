package io.kicker.ioc.internal.synapps.expression;

import io.kicker.ioc.internal.calc.Arithmetic;
import io.kicker.ioc.internal.calc.Operation;
import io.kicker.ioc.internal.calc.Vocabulary;
import io.kicker.ioc.internal.record.Texts;
import java.util.Map;
import java.util.Objects;

/** What stands between operands: CALC's operators, which mean something else for two strings, and four more. */
final class Operators {
    /** Numbers that are closer than this are equal. */
    private static final double TOLERANCE = 1e-11;

    /** The strengths of CALC's own are doubled, to leave room between them. */
    private static final Map<String, Vocabulary.Infix> ADDED = Map.of(
            ">?", new Vocabulary.Infix(Operation.MAX, 5),
            "<?", new Vocabulary.Infix(Operation.MIN, 5),
            "-|", new Vocabulary.Infix(Operation.SUBTRACT, 8),
            "|-", new Vocabulary.Infix(Operation.SUBTRACT, 8));

    private Operators() {}

    static boolean has(String word) {
        return ADDED.containsKey(word) || Vocabulary.INFIXES.containsKey(word);
    }

    static int strength(String word) {
        return infix(word).strength() * (ADDED.containsKey(word) ? 1 : 2);
    }

    private static Vocabulary.Infix infix(String word) {
        return Objects.requireNonNull(ADDED.getOrDefault(word, Vocabulary.INFIXES.get(word)));
    }

    static Value apply(String word, Value left, Value right) {
        if (word.equals("|-") && left.isText() && right.isText()) {
            return splice(
                    left.text(),
                    left.text().lastIndexOf(right.text()),
                    right.text().length(),
                    "");
        }
        return apply(infix(word).operation(), left, right);
    }

    static Value apply(Operation operation, Value left, Value right) {
        boolean texts = left.isText() && right.isText();
        return switch (operation) {
            case ADD -> texts ? Value.of(left.text() + right.text()) : calculate(operation, left, right);
            case SUBTRACT -> texts ? replace(left.text(), right.text(), "") : calculate(operation, left, right);
            case MAX -> texts ? (order(left, right) >= 0 ? left : right) : calculate(operation, left, right);
            case MIN -> texts ? (order(left, right) <= 0 ? left : right) : calculate(operation, left, right);
            case EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST ->
                Value.of(Arithmetic.apply(operation, order(left, right), 0));
            case SHIFT_LEFT, SHIFT_RIGHT ->
                left.isText() ? shift(left.text(), operation, right) : calculate(operation, left, right);
            default -> calculate(operation, left, right);
        };
    }

    private static Value calculate(Operation operation, Value left, Value right) {
        double divisor = operation == Operation.REMAINDER ? (int) right.number() : right.number();
        if (divisor == 0 && (operation == Operation.DIVIDE || operation == Operation.REMAINDER)) {
            throw new ArithmeticException("division by zero");
        }
        return Value.of(Arithmetic.apply(operation, left.number(), right.number()));
    }

    /** Below, at or above zero, as the left is to the right; NaN if they have no order. */
    private static double order(Value left, Value right) {
        if (left.isText() && right.isText()) {
            return left.text().compareTo(right.text());
        }
        double difference = left.number() - right.number();
        return left.number() == right.number() || Math.abs(difference) < TOLERANCE ? 0 : difference;
    }

    private static Value shift(String text, Operation direction, Value distance) {
        int places = Math.max(0, Math.min(Texts.SHORT, (int) distance.number()));
        return Value.of(
                direction == Operation.SHIFT_RIGHT
                        ? " ".repeat(places) + text
                        : text.substring(Math.min(places, text.length())));
    }

    /** A bound is an index, from the end if it is negative, or a string that lies just outside the result. */
    static Value substring(String whole, Value first, Value last) {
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
        return Value.of(from < to ? whole.substring(from, to) : "");
    }

    private static int index(String whole, Value position) {
        int index = (int) position.number();
        return index < 0 ? index + whole.length() : index;
    }

    /** Replaces the first occurrence, if there is one. */
    static Value replace(String whole, String old, String replacement) {
        return splice(whole, whole.indexOf(old), old.length(), replacement);
    }

    private static Value splice(String whole, int at, int length, String replacement) {
        return Value.of(at < 0 ? whole : whole.substring(0, at) + replacement + whole.substring(at + length));
    }
}

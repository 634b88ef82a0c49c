package io.kicker.ioc.internal.record.synapps.expression;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.loading.dbfile.CEscapes;
import io.kicker.ioc.internal.record.calc.Arithmetic;
import io.kicker.ioc.internal.record.calc.CalcOperation;
import io.kicker.ioc.internal.record.calc.Node;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.type.CFormat;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** One evaluation of a string expression. A part without a result, such as 1/0, throws {@link ArithmeticException}. */
final class Evaluation {
    /** The most turns of all the UNTIL loops together. */
    static final int MOST_TURNS = 1000;

    /** Numbers that are closer than this are equal. */
    private static final double TOLERANCE = 1e-11;

    private final Variables variables;
    private int turns;

    Evaluation(Variables variables) {
        this.variables = variables;
    }

    CalcValue valueOf(Node node) {
        return switch (node.operation) {
            case CONSTANT -> CalcValue.of(node.constant);
            case STRING -> CalcValue.of(node.text);
            case ARGUMENT, NUMBER_AT -> CalcValue.of(variables.number(indexOf(node)));
            case STRING_AT -> CalcValue.of(variables.text(indexOf(node)));
            case VAL -> CalcValue.of(variables.previousNumber());
            case SVAL -> CalcValue.of(variables.previousText());
            case RANDOM -> CalcValue.of(ThreadLocalRandom.current().nextDouble());
            case GAUSSIAN -> CalcValue.of(ThreadLocalRandom.current().nextGaussian());
            case ASSIGN -> assign(node.second, indexOf(node.second), valueOf(node.first));
            case CHOOSE -> valueOf(valueOf(node.first).number() != 0 ? node.second : node.third);
            case UNTIL -> until(node.first);
            case SUBSTRING -> substring(valueOf(node.first).text(), valueOf(node.second), valueOf(node.third));
            case REPLACE ->
                replace(
                        valueOf(node.first).text(),
                        valueOf(node.second).text(),
                        valueOf(node.third).text());
            default ->
                node.second.equals(node)
                        ? apply(node.operation, valueOf(node.first))
                        : apply(node.operation, valueOf(node.first), valueOf(node.second));
        };
    }

    private int indexOf(Node variable) {
        return variable.operation == CalcOperation.ARGUMENT
                ? variable.argument
                : (int) Math.floor(valueOf(variable.first).number() + 0.5);
    }

    private CalcValue assign(Node variable, int index, CalcValue value) {
        if (variable.operation == CalcOperation.STRING_AT) {
            variables.setText(index, value.text());
        } else {
            variables.setNumber(index, value.number());
        }
        return value;
    }

    private CalcValue until(Node body) {
        CalcValue value = valueOf(body);
        while (value.number() == 0 && ++turns < MOST_TURNS) {
            value = valueOf(body);
        }
        return value;
    }

    private static CalcValue apply(CalcOperation function, CalcValue value) {
        return switch (function) {
            case DBL -> CalcValue.of(value.firstNumber());
            case NINT -> CalcValue.of(Arithmetic.apply(function, value.firstNumber()));
            case STR -> CalcValue.of(value.text());
            case LEN -> CalcValue.of(value.text().length());
            case BYTE -> CalcValue.of(value.text().isEmpty() ? 0 : value.text().charAt(0));
            case TR_ESC -> CalcValue.of(CEscapes.resolve(value.text()));
            case ESC -> CalcValue.of(CEscapes.escape(value.text()));
            case CRC16 -> CalcValue.of(Frames.crc16(value.text()));
            case MODBUS -> CalcValue.of(value.text() + Frames.crc16(value.text()));
            case XOR8 -> CalcValue.of(Frames.xor8(value.text()));
            case ADD_XOR8 -> CalcValue.of(value.text() + Frames.xor8(value.text()));
            case LRC -> CalcValue.of(Frames.lrc(value.text()));
            case AMODBUS -> CalcValue.of(":" + value.text() + Frames.lrc(value.text()));
            case SQRT, LN, LOG -> {
                if (value.number() < 0) {
                    throw new ArithmeticException(function + " of a negative number");
                }
                yield CalcValue.of(Arithmetic.apply(function, value.number()));
            }
            default -> CalcValue.of(Arithmetic.apply(function, value.number()));
        };
    }

    /** Several of CALC's operators mean something else for two strings. */
    private static CalcValue apply(CalcOperation operation, CalcValue left, CalcValue right) {
        boolean texts = left.isText() && right.isText();
        return switch (operation) {
            case FIRST -> left;
            case SECOND -> right;
            case ADD -> texts ? CalcValue.of(left.text() + right.text()) : calculate(operation, left, right);
            case SUBTRACT -> texts ? replace(left.text(), right.text(), "") : calculate(operation, left, right);
            case SUBTRACT_LAST -> texts ? removeLast(left.text(), right.text()) : calculate(operation, left, right);
            case MAX, GREATER_OF ->
                texts ? (order(left, right) >= 0 ? left : right) : calculate(operation, left, right);
            case MIN, LESSER_OF -> texts ? (order(left, right) <= 0 ? left : right) : calculate(operation, left, right);
            case EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST ->
                CalcValue.of(Arithmetic.apply(operation, order(left, right), 0));
            case SHIFT_LEFT, SHIFT_RIGHT ->
                left.isText() ? shift(left.text(), operation, right) : calculate(operation, left, right);
            case PRINTF -> print(new CFormat(left.text()), right);
            case SSCANF -> new Scanf(left.text()).first(right.text());
            case READ -> CalcValue.of(Frames.read(left.text(), right.text()));
            case WRITE -> CalcValue.of(Frames.write(left.text(), right.number()));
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
    private static CalcValue substring(String whole, CalcValue first, CalcValue last) {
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
    private static CalcValue replace(String whole, String old, String replacement) {
        return splice(whole, whole.indexOf(old), old.length(), replacement);
    }

    private static CalcValue splice(String whole, int at, int length, String replacement) {
        return CalcValue.of(at < 0 ? whole : whole.substring(0, at) + replacement + whole.substring(at + length));
    }

    private static CalcValue removeLast(String whole, String old) {
        return splice(whole, whole.lastIndexOf(old), old.length(), "");
    }

    private static CalcValue print(CFormat format, CalcValue value) {
        List<CFormat.Argument> wanted = format.arguments();
        if (wanted.size() > 1) {
            throw new ArithmeticException("a format takes one value");
        }
        ScalarType type = wanted.isEmpty() ? ScalarType.STRING : wanted.get(0).type();
        var argument = new Sample();
        if (type == ScalarType.STRING) {
            argument.setString(value.text());
        } else if (type.isFloating()) {
            argument.setDouble(value.number());
        } else {
            argument.setInteger(type, type.wrap((long) (value.number() + Math.copySign(0.5, value.number()))));
        }
        return CalcValue.of(format.format(List.of(argument), ""));
    }
}

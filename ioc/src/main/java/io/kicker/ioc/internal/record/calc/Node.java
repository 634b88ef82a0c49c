package io.kicker.ioc.internal.record.calc;

import java.util.concurrent.ThreadLocalRandom;

/**
 * A node of an expression's tree. One final class with a switch, rather than a class per operation, keeps every call
 * direct and leaves an IOC little to load.
 */
final class Node {
    private final CalcOperation operation;
    private final double constant;
    private final int argument;

    // An operand that the operation lacks is the node itself, which spares the hot path its null checks.
    private final Node first;
    private final Node second;
    private final Node third;

    private Node(CalcOperation operation, double constant, int argument, Node... operands) {
        this.operation = operation;
        this.constant = constant;
        this.argument = argument;
        first = operands.length > 0 ? operands[0] : this;
        second = operands.length > 1 ? operands[1] : this;
        third = operands.length > 2 ? operands[2] : this;
    }

    static Node constant(double value) {
        return new Node(CalcOperation.CONSTANT, value, 0);
    }

    static Node argument(int index) {
        return new Node(CalcOperation.ARGUMENT, 0, index);
    }

    static Node assignment(int index, Node value) {
        return new Node(CalcOperation.ASSIGN, 0, index, value);
    }

    static Node of(CalcOperation operation, Node... operands) {
        return new Node(operation, 0, 0, operands);
    }

    /** Small enough to inline, so that the leaves, which are half of any tree, cost no call. */
    double evaluate(double[] arguments, int offset, double val) {
        if (operation == CalcOperation.ARGUMENT) {
            return arguments[offset + argument];
        }
        return operation == CalcOperation.CONSTANT ? constant : compute(arguments, offset, val);
    }

    private double compute(double[] arguments, int offset, double val) {
        if (first == this) {
            return operation == CalcOperation.VAL
                    ? val
                    : ThreadLocalRandom.current().nextDouble();
        }
        double x = first.evaluate(arguments, offset, val);
        if (operation == CalcOperation.ASSIGN) {
            arguments[offset + argument] = x;
            return x;
        }
        if (second == this) {
            return Arithmetic.apply(operation, x);
        }
        if (operation == CalcOperation.CHOOSE) {
            return (x != 0 ? second : third).evaluate(arguments, offset, val);
        }
        return Arithmetic.apply(operation, x, second.evaluate(arguments, offset, val));
    }
}

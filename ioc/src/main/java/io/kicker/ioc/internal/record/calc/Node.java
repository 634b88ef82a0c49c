package io.kicker.ioc.internal.record.calc;

import java.util.concurrent.ThreadLocalRandom;

/**
 * A node of an expression's tree. One final class with a switch, rather than a class per operation, keeps every call
 * direct and leaves an IOC little to load.
 */
public final class Node {
    public final CalcOperation operation;
    public final double constant;
    public final int argument;
    public final String text;

    // An operand that the operation lacks is the node itself, which spares the hot path its null checks.
    public final Node first;
    public final Node second;
    public final Node third;

    private Node(CalcOperation operation, double constant, int argument, String text, Node... operands) {
        this.operation = operation;
        this.constant = constant;
        this.argument = argument;
        this.text = text;
        first = operands.length > 0 ? operands[0] : this;
        second = operands.length > 1 ? operands[1] : this;
        third = operands.length > 2 ? operands[2] : this;
    }

    static Node constant(double value) {
        return new Node(CalcOperation.CONSTANT, value, 0, "");
    }

    static Node argument(int index) {
        return new Node(CalcOperation.ARGUMENT, 0, index, "");
    }

    static Node string(String text) {
        return new Node(CalcOperation.STRING, 0, 0, text);
    }

    static Node assignment(Node variable, Node value) {
        return new Node(CalcOperation.ASSIGN, 0, variable.argument, "", value, variable);
    }

    static Node of(CalcOperation operation, Node... operands) {
        return new Node(operation, 0, 0, "", operands);
    }

    boolean isVariable() {
        return operation == CalcOperation.ARGUMENT
                || operation == CalcOperation.NUMBER_AT
                || operation == CalcOperation.STRING_AT;
    }

    /** Computes a tree of Base's dialect. It is small enough to inline, so that the leaves cost no call. */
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

package io.kicker.ioc.internal.record.calc;

/** A compiled CALC expression. It is immutable, so records and threads can share it, and it runs without allocating. */
public final class Expression {
    /** How many arguments there are, A to U. */
    public static final int ARGUMENTS = 21;

    private final String text;
    private final Node root;
    private final int inputs;
    private final int stores;

    Expression(String text, Node root, int inputs, int stores) {
        this.text = text;
        this.root = root;
        this.inputs = inputs;
        this.stores = stores;
    }

    /**
     * Compiles an expression over the arguments A to U.
     *
     * @throws IllegalArgumentException with the cause and its position, if the text is empty or not an expression
     */
    public static Expression compile(String text) {
        return compile(text, ARGUMENTS);
    }

    /** Compiles an expression that may use only the first {@code arguments} letters, of up to 26. */
    public static Expression compile(String text, int arguments) {
        return new ExpressionParser(text, arguments).parse();
    }

    /**
     * Computes the result.
     *
     * @param arguments A, B and so on, which assignments change in place
     * @param val what VAL stands for
     */
    public double evaluate(double[] arguments, double val) {
        return root.evaluate(arguments, 0, val);
    }

    /** Computes the result from arguments that begin at {@code offset}. */
    public double evaluate(double[] arguments, int offset, double val) {
        return root.evaluate(arguments, offset, val);
    }

    /** The arguments that are read before they are assigned, with A as bit 0. */
    public int inputs() {
        return inputs;
    }

    /** The arguments that are assigned, with A as bit 0. */
    public int stores() {
        return stores;
    }

    /** The text that was compiled. */
    public String text() {
        return text;
    }

    @Override
    public String toString() {
        return text;
    }
}

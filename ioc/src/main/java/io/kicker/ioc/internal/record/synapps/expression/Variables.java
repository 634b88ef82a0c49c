package io.kicker.ioc.internal.record.synapps.expression;

/** What an expression reads and assigns: the numbers A, B and so on, and the strings AA, BB and so on. */
public interface Variables {
    /** One that the record lacks is 0. */
    double number(int index);

    /** Does nothing if the record lacks it. */
    void setNumber(int index, double value);

    String text(int index);

    void setText(int index, String value);

    /** What VAL stands for. */
    double previousNumber();

    /** What SVAL stands for. */
    default String previousText() {
        return "";
    }
}

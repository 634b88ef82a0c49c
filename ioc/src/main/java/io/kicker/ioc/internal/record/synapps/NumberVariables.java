package io.kicker.ioc.internal.record.synapps;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.synapps.expression.Variables;
import java.util.List;

/** A record's numbers, as an expression sees them. */
class NumberVariables implements Variables {
    private final DbRecord record;
    private final List<RealField> numbers;
    private final RealField result;

    NumberVariables(DbRecord record, List<RealField> numbers, RealField result) {
        this.record = record;
        this.numbers = numbers;
        this.result = result;
    }

    static boolean has(List<?> fields, int index) {
        return index >= 0 && index < fields.size();
    }

    @Override
    public double number(int index) {
        return has(numbers, index) ? numbers.get(index).get(record) : 0;
    }

    @Override
    public void setNumber(int index, double value) {
        if (has(numbers, index)) {
            numbers.get(index).set(record, value);
        }
    }

    @Override
    public double previousNumber() {
        return result.get(record);
    }
}

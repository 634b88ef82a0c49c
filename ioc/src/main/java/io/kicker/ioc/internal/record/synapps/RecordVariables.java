package io.kicker.ioc.internal.record.synapps;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.synapps.expression.Variables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record's numbers and strings, as an expression sees them. VAL and SVAL stand for the fields of its result. */
record RecordVariables(
        DbRecord record,
        List<RealField> numbers,
        List<TextField> strings,
        RealField result,
        @Nullable TextField resultText)
        implements Variables {
    private static boolean has(List<?> fields, int index) {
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
    public String text(int index) {
        return has(strings, index) ? strings.get(index).get(record) : "";
    }

    @Override
    public void setText(int index, String value) {
        if (has(strings, index)) {
            strings.get(index).set(record, value);
        }
    }

    @Override
    public double previousNumber() {
        return result.get(record);
    }

    @Override
    public String previousText() {
        return resultText == null ? "" : resultText.get(record);
    }
}

package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import java.util.List;
import java.util.stream.Stream;

/** The numbers A, B and so on that a record computes from, with their links INPA... and their last values LA.... */
public final class CalcArguments {
    public final List<RealField> values;
    public final InputLinks inputs;

    private final List<RealField> lasts;
    private final int firstValue;
    private final int firstLast;

    /** They have the metadata of their links' targets, unless they are {@link FieldTrait#ON_SCALE}. */
    public CalcArguments(Fields fields, int count, FieldTrait... traits) {
        List<String> letters = Fields.letters(count);
        List<LinkField> links = Fields.series(letters, letter -> fields.input("INP" + letter));
        values = Fields.series(letters, letter -> fields.real(letter, with(traits, PROCESSES)));
        lasts = Fields.series(letters, letter -> fields.real("L" + letter, with(traits, READ_ONLY)));
        inputs = new InputLinks(fields, links, values);
        firstValue = values.get(0).slot();
        firstLast = lasts.get(0).slot();
        for (int i = 0; i < count; i++) {
            values.get(i).marking(1 << i);
            lasts.get(i).marking(1 << i);
        }
        for (int i = 0; i < count && !values.get(i).is(ON_SCALE); i++) {
            LinkField link = links.get(i);
            values.get(i).present((record, into) -> into.borrow(link.link(record)));
            lasts.get(i).present((record, into) -> into.borrow(link.link(record)));
        }
    }

    private static FieldTrait[] with(FieldTrait[] traits, FieldTrait another) {
        return Stream.concat(Stream.of(traits), Stream.of(another)).toArray(FieldTrait[]::new);
    }

    /** Evaluates an expression into a field, and says whether there is a valid one. It may assign to the arguments. */
    public boolean evaluate(DbRecord record, Formula<Expression> formula, RealField result) {
        Expression expression = formula.expression(record);
        if (expression == null) {
            return false;
        }
        double value = expression.evaluate(record.reals(), firstValue, result.get(record));
        record.setMarks(record.marks() | expression.stores());
        result.set(record, value);
        record.setUndefined(Double.isNaN(value));
        return true;
    }

    /** Posts the arguments that have changed, or all of them, with the events of the record's value. */
    public void post(DbRecord record, int events, boolean all) {
        double[] reals = record.reals();
        int due = all ? (1 << values.size()) - 1 : record.marks();
        int undefined = 0;
        for (int left = due; left != 0; left &= left - 1) {
            int i = Integer.numberOfTrailingZeros(left);
            double value = reals[firstValue + i];
            if (record.isWatched() && (all || value != reals[firstLast + i])) {
                record.post(values.get(i), events | CHANGED);
            }
            reals[firstLast + i] = value;
            undefined |= Double.isNaN(value) ? 1 << i : 0;
        }
        // NaN differs even from itself, so it is posted every time.
        record.setMarks(undefined);
    }
}

package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;

import io.kicker.channel.ChannelException;
import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.CalcArguments;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.Formula;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Severity;

/** {@code calc}: the value of an expression over up to 21 inputs. */
final class Calc extends RecordType {
    private final RealField val = fields.real("VAL", ON_SCALE);
    private final Formula<Expression> calc = Formula.ofBase(fields, "CALC");
    private final CalcArguments arguments = new CalcArguments(fields, Expression.ARGUMENTS);
    private final LimitAlarms limits = new LimitAlarms(fields, val, LimitAlarms.Option.FILTERED);
    private final Deadbands deadbands = new Deadbands(fields, val);

    Calc() {
        super("calc");
        new Display(fields, val);
        calc.text.afterPut(record -> {
            if (calc.expression(record) == null) {
                throw new ChannelException(record + ".CALC is now no expression: " + calc.compile(record));
            }
        });
    }

    @Override
    protected Sequence sequence() {
        return arguments.inputs.fetchAll().then(this::compute);
    }

    private void compute(DbRecord record) {
        if (arguments.inputs.failures(record) == 0 && !arguments.evaluate(record, calc, val)) {
            record.raise(Condition.CALC, Severity.INVALID);
        }
        common.stamp(record);
        limits.check(record);
        int events = deadbands.post(record);
        arguments.post(record, events, (events & Events.ALARM) != 0);
    }
}

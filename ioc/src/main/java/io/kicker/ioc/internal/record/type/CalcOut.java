package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;

import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.CalcArguments;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.DelayedOutput;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.Formula;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.ioc.internal.record.part.LinkState;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.ioc.internal.record.part.Tracked;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Severity;

/** {@code calcout}: a calculation that writes its result, or that of a second expression, when a condition holds. */
final class CalcOut extends RecordType {
    private final RealField val = fields.real("VAL", ON_SCALE);
    private final RealField pval = fields.real("PVAL");
    private final RealField oval = fields.real("OVAL", OPERATOR);
    private final Tracked postedOutput = new Tracked(oval, fields.real("POVL", OPERATOR));
    private final ChoiceField dopt = fields.menu("DOPT", Choices.of("Use CALC", "Use OCAL"));

    private final Formula<Expression> calc = Formula.ofBase(fields, "CALC").showValidity("CLCV");
    private final Formula<Expression> ocal = Formula.ofBase(fields, "OCAL").showValidity("OCLV");
    private final CalcArguments arguments = new CalcArguments(fields, Expression.ARGUMENTS);
    private final LimitAlarms limits = new LimitAlarms(fields, val);
    private final Deadbands deadbands = new Deadbands(fields, val);
    private final DelayedOutput delayed = new DelayedOutput(fields, val, pval, deadbands, true);
    private final InvalidOutput invalid = new InvalidOutput(fields, fields.real("IVOV"), oval);
    private final Output output = new Output(fields, common, oval, SoftChannel.ASYNC).ignoringFailure();

    CalcOut() {
        super("calcout");
        new Display(fields, val);

        for (int i = 0; i < Expression.ARGUMENTS; i++) {
            LinkState.show(
                    fields,
                    arguments.inputs.link(i),
                    "IN" + arguments.values.get(i).name() + "V");
        }
        LinkState.show(fields, output.link, "OUTV");
        arguments.inputs.loadNewConstants();
        fields.onStart(record -> {
            pval.copy(record, val);
            limits.reset(record);
            deadbands.reset(record);
            postedOutput.reset(record);
        });
    }

    @Override
    protected Sequence sequence() {
        Sequence writing = Sequence.of(this::chooseOutput)
                .when(invalid::permits, output.write().then(delayed::postEvent))
                .then(common::restamp);
        return arguments
                .inputs
                .fetchAll()
                .then(this::compute, limits::check, common::stamp)
                .then(delayed.around(writing))
                .then(this::post);
    }

    private void compute(DbRecord record) {
        if (arguments.inputs.failures(record) == 0 && !arguments.evaluate(record, calc, val)) {
            record.raise(Condition.CALC, Severity.INVALID, "calcPerform");
        }
    }

    private void chooseOutput(DbRecord record) {
        if (!dopt.isSet(record)) {
            oval.copy(record, val);
        } else if (!arguments.evaluate(record, ocal, oval)) {
            record.raise(Condition.CALC, Severity.INVALID, "OCAL calcPerform");
        }
        record.alarmIfUndefined();
    }

    private void post(DbRecord record) {
        int events = deadbands.post(record);
        arguments.post(record, events, (events & Events.ALARM) != 0);
        postedOutput.postChange(record, events);
    }
}

package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.ExpressionField;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.part.CalcArguments;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.ioc.internal.record.part.LinkState;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.OutputCondition;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.ioc.internal.record.part.Tracked;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.Severity;

/** {@code calcout}: a calculation that writes its result, or that of a second expression, when a condition holds. */
final class CalcOut extends RecordType {
    private final RealField val = fields.real("VAL", ON_SCALE);
    private final RealField pval = fields.real("PVAL");
    private final RealField oval = fields.real("OVAL", OPERATOR);
    private final Tracked postedOutput = new Tracked(oval, fields.real("POVL", OPERATOR));
    private final RealField odly = fields.real("ODLY", OPERATOR);
    private final IntField dlya = fields.integer("DLYA", USHORT, OPERATOR, READ_ONLY);
    private final ChoiceField dopt = fields.menu("DOPT", Choices.of("Use CALC", "Use OCAL"));
    private final TextField oevt = fields.text("OEVT", 40, OPERATOR);
    private final ExpressionField calc = expression("CALC", "CLCV");
    private final ExpressionField ocal = expression("OCAL", "OCLV");
    private final CalcArguments arguments = new CalcArguments(fields, Expression.ARGUMENTS);
    private final OutputCondition condition = new OutputCondition(fields);
    private final LimitAlarms limits = new LimitAlarms(fields, val);
    private final Deadbands deadbands = new Deadbands(fields, val);
    private final InvalidOutput invalid = new InvalidOutput(fields, fields.real("IVOV"), oval);
    private final Output output = new Output(fields, common, oval, SoftChannel.ASYNC).forgiving();

    CalcOut() {
        super("calcout");
        new Display(fields, val);
        Display.asDelay(odly);
        odly.present((record, into) -> into.display(new Range(0, odly.range().high())));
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

    /** Declares an expression, with the field that is -1 while it is faulty. */
    private ExpressionField expression(String name, String verdictName) {
        ExpressionField formula = fields.expression(name, PROCESSES);
        IntField verdict = fields.integer(verdictName, INT);
        Step judge = record -> verdict.set(record, formula.expression(record) == null ? -1 : 0);
        fields.onStart(judge);
        formula.afterPut(judge.andThen(record -> record.post(verdict, Events.VALUE)));
        return formula;
    }

    @Override
    protected Sequence sequence() {
        Sequence writing = Sequence.of(this::delay, common::restamp, this::chooseOutput)
                .when(invalid::permits, output.write().then(this::postEvent))
                .then(common::restamp);
        return arguments
                .inputs
                .fetchAll()
                .then(Sequence.of(this::compute, limits::check, common::stamp))
                .when(this::isOutputDue, writing)
                .then(this::post);
    }

    private void compute(DbRecord record) {
        if (arguments.inputs.failures(record) == 0 && !arguments.evaluate(record, calc, val)) {
            record.raise(Condition.CALC, Severity.INVALID, "calcPerform");
        }
    }

    private boolean isOutputDue(DbRecord record) {
        double previous = pval.get(record);
        double present = val.get(record);
        pval.set(record, present);
        boolean unchanged = Math.abs(present - previous) <= deadbands.monitorDeadband(record);
        return condition.holds(record, previous, present, !unchanged);
    }

    private void delay(DbRecord record) {
        if (odly.get(record) > 0) {
            dlya.set(record, true);
            record.post(dlya, Events.VALUE);
            record.control().pause(odly.get(record));
        }
    }

    private void chooseOutput(DbRecord record) {
        if (dlya.isSet(record)) {
            dlya.set(record, false);
            record.post(dlya, Events.VALUE);
        }
        if (!dopt.isSet(record)) {
            oval.copy(record, val);
        } else if (!arguments.evaluate(record, ocal, oval)) {
            record.raise(Condition.CALC, Severity.INVALID, "OCAL calcPerform");
        }
        record.alarmIfUndefined();
    }

    private void postEvent(DbRecord record) {
        EventRecord.post(record, oevt.get(record));
    }

    private void post(DbRecord record) {
        int events = deadbands.post(record);
        arguments.post(record, events, (events & Events.ALARM) != 0);
        postedOutput.postChange(record, events);
    }
}

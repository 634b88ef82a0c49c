package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.driver.RoutineRunner;
import io.kicker.ioc.internal.record.driver.UserCode;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.part.CalcArguments;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.pvdata.Condition;
import java.util.stream.Stream;

/** {@code sub}: calls a routine with up to 21 numbers. Without one, it stays active and is never processed. */
final class Subroutine extends RecordType {
    private final RealField val = fields.real("VAL", PROCESSES, ON_SCALE);
    private final TextField inam = fields.text("INAM", 40, READ_ONLY);
    private final TextField snam = fields.text("SNAM", 40);
    private final ChoiceField brsv = fields.severity("BRSV", PROCESSES);
    private final CalcArguments arguments = new CalcArguments(fields, Expression.ARGUMENTS);
    private final LimitAlarms limits = new LimitAlarms(fields, val);
    private final Deadbands deadbands = new Deadbands(fields, val);
    private final RoutineRunner routines;

    Subroutine(UserCode userCode) {
        super("sub");
        new Display(fields, val);
        routines = new RoutineRunner(
                fields,
                userCode,
                Stream.concat(Stream.of(val), arguments.values.stream()).toList());
        routines.check(inam);
        routines.check(snam);
        fields.onStart(this::start);
        snam.afterPut(record -> {
            record.control().park(snam.get(record).isEmpty());
            routines.refuseUnknown(snam.get(record));
        });
    }

    private void start(DbRecord record) {
        routines.initialise(record, inam.get(record));
        record.control().park(snam.get(record).isEmpty());
        if (!record.isActive()) {
            limits.reset(record);
            deadbands.reset(record);
        }
    }

    @Override
    protected Sequence sequence() {
        return arguments.inputs.fetch(record -> -1, true).then(this::call, common::stamp, limits::check, this::post);
    }

    private void call(DbRecord record) {
        if (arguments.inputs.failures(record) != 0) {
            record.control().fail();
            return;
        }
        long status = routines.run(record, snam.get(record));
        if (status == RoutineRunner.PENDING || status == RoutineRunner.FAILED) {
            return;
        }
        if (status < 0) {
            record.raise(Condition.SOFT, brsv.severity(record));
            record.control().fail();
        } else {
            record.setUndefined(Double.isNaN(val.get(record)));
        }
    }

    private void post(DbRecord record) {
        arguments.post(record, deadbands.post(record), false);
    }
}

package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.LONG;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.Menus;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.DriveLimits;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.OutputCondition;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.pvdata.ScalarType;

/** {@code longout} and {@code int64out}: an integer output. Only the first can leave writes out, by its OOPT. */
final class IntegerOut extends RecordType {
    private final IntField val;
    private final ClosedLoop loop;
    private final DriveLimits drive;
    private final LimitAlarms limits;
    private final Deadbands deadbands;
    private final InvalidOutput invalid;
    private final Output output;

    IntegerOut(String name, ScalarType type) {
        super(name);
        val = fields.integer("VAL", type, PROCESSES, ON_SCALE);
        new Display(fields, val);
        loop = new ClosedLoop(fields, val);
        drive = new DriveLimits(fields, val);
        limits = type == LONG
                ? new LimitAlarms(fields, val, LimitAlarms.Option.QUIET_SEVERITIES, LimitAlarms.Option.ALWAYS_SHOWN)
                : new LimitAlarms(fields, val);
        deadbands = new Deadbands(fields, val);
        invalid = new InvalidOutput(fields, fields.integer("IVOV", type), val);
        output = new Output(fields, common, val, SoftChannel.ASYNC).simulated();
        fields.onStart(loop::loadConstant);
        fields.onStart(output::readBack);
        fields.onStart(limits::reset);
        fields.onStart(deadbands::reset);
        if (type == INT) {
            writeConditionally();
        }
    }

    /** The first write after the start counts as a change, and so does the first to a new link if OOCH says so. */
    private void writeConditionally() {
        var condition = new OutputCondition(fields);
        IntField pval = fields.integer("PVAL", INT);
        IntField ooch = fields.menu("OOCH", Menus.NO_YES).initially(1);
        IntField unwritten = fields.hidden(BOOLEAN).initially(1);
        fields.onStart(record -> pval.copy(record, val));
        fields.onInitialValue(record -> pval.copy(record, val));
        output.link.afterPut(record -> unwritten.set(record, unwritten.isSet(record) || ooch.isSet(record)));
        output.onlyIf(record -> {
            boolean changed = unwritten.isSet(record) || pval.get(record) != val.get(record);
            boolean wanted = condition.holds(record, pval.asDouble(record), val.asDouble(record), changed);
            pval.copy(record, val);
            unwritten.set(record, false);
            return wanted;
        });
    }

    @Override
    protected Sequence sequence() {
        return loop.read().when(this::prepare, output.write()).then(this::post);
    }

    /** Works out the output, and says whether it is to be written. */
    private boolean prepare(DbRecord record) {
        if (!loop.hasFailed(record)) {
            drive.clamp(record);
        }
        common.stamp(record);
        limits.check(record);
        return invalid.permits(record);
    }

    private void post(DbRecord record) {
        common.restamp(record);
        deadbands.post(record);
    }
}

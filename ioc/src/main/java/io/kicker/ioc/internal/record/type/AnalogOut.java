package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.UBYTE;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.Conversion;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.DriveLimits;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.RawValue;
import io.kicker.ioc.internal.record.part.SoftChannel;

/** {@code ao}: a real output. What is written is OVAL, which follows VAL no faster than OROC allows. */
final class AnalogOut extends RecordType {
    private final RealField val = fields.real("VAL", PROCESSES, ON_SCALE);
    private final RealField oval = fields.real("OVAL", ON_SCALE);
    private final RealField pval = fields.real("PVAL", READ_ONLY, ON_SCALE);
    private final RealField oroc = fields.real("OROC");
    private final ChoiceField oif = fields.menu("OIF", Choices.of("Full", "Incremental"));
    private final IntField omod = fields.integer("OMOD", UBYTE, READ_ONLY);
    private final RealField ivov = fields.real("IVOV", ON_SCALE);
    private final ClosedLoop loop = new ClosedLoop(fields, val);
    private final Conversion conversion = new Conversion(fields);
    private final RawValue raw = RawValue.ofOutput(fields, INT, PROCESSES);
    private final LimitAlarms limits =
            new LimitAlarms(fields, val, LimitAlarms.Option.QUIET_LIMITS, LimitAlarms.Option.QUIET_SEVERITIES);
    private final Deadbands deadbands = new Deadbands(fields, val);
    private final InvalidOutput invalid = new InvalidOutput(fields, ivov, val, this::convert);
    private final Output output = new Output(fields, common, oval, SoftChannel.RAW, SoftChannel.ASYNC)
            .raw(raw, record -> val.set(record, conversion.toEngineering(record, raw.rval.get(record))))
            .afterReadBack(this::settle)
            .simulated();
    private final DriveLimits drive;

    AnalogOut() {
        super("ao");
        new Display(fields, val);
        drive = new DriveLimits(fields, val);
        ivov.present((record, into) -> into.control(ivov.range()));
        oval.present((record, into) -> into.limitPrecision(false));
        pval.present((record, into) -> into.limitPrecision(false));
        fields.onStart(this::start);
        fields.onInitialValue(record -> record.post(oval, CHANGED));
    }

    private void start(DbRecord record) {
        loop.loadConstant(record);
        output.readBack(record);
        settle(record);
        limits.reset(record);
        deadbands.reset(record);
        raw.reset(record);
    }

    /** Takes VAL for what the output is at, so that OROC does not ramp to it. */
    private void settle(DbRecord record) {
        oval.copy(record, val);
        pval.copy(record, val);
    }

    @Override
    protected Sequence sequence() {
        return loop.read().when(this::prepare, output.write()).then(this::post);
    }

    /** Works out the output, and says whether it is to be written. */
    private boolean prepare(DbRecord record) {
        if (loop.hasFailed(record)) {
            val.copy(record, pval);
        } else {
            if (loop.isClosed(record) && oif.isSet(record)) {
                val.set(record, val.get(record) + pval.get(record));
            }
            convert(record);
        }
        record.setUndefined(Double.isNaN(val.get(record)));
        common.stamp(record);
        limits.check(record);
        return invalid.permits(record);
    }

    private void convert(DbRecord record) {
        drive.clamp(record);
        pval.copy(record, val);
        double from = oval.get(record);
        double to = val.get(record);
        double stride = oroc.get(record);
        if (stride != 0 && Math.abs(to - from) > stride) {
            to = to < from ? from - stride : from + stride;
        }
        omod.set(record, to != from);
        oval.set(record, to);
        conversion.toRaw(record, to, raw.rval);
    }

    private void post(DbRecord record) {
        common.restamp(record);
        int events = deadbands.post(record) | (omod.isSet(record) ? CHANGED : 0);
        if (events != 0) {
            omod.set(record, false);
            record.post(oval, events);
            raw.postChanges(record, events);
        }
        conversion.markUsed(record);
    }
}

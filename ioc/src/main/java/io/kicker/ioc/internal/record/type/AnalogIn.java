package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.UNITLESS;
import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.INT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Conversion;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.ioc.internal.record.part.RawValue;
import io.kicker.ioc.internal.record.part.SoftChannel;

/** {@code ai}: a real input, perhaps converted from counts, and perhaps smoothed. */
final class AnalogIn extends RecordType {
    private final RealField val = fields.real("VAL", PROCESSES, ON_SCALE);
    private final RealField smoo = fields.real("SMOO", UNITLESS);
    private final IntField hasHistory = fields.hidden(BOOLEAN);
    private final Conversion conversion = new Conversion(fields);
    private final RawValue raw = RawValue.ofInput(fields, INT);
    private final LimitAlarms limits = new LimitAlarms(fields, val, LimitAlarms.Option.FILTERED);
    private final Deadbands deadbands = new Deadbands(fields, val);
    private final Input input = new Input(fields, common, val, SoftChannel.RAW, SoftChannel.ASYNC)
            .raw(raw, this::convert)
            .simulated(fields.real("SVAL", ON_SCALE))
            .readingBy(this::readSmoothly)
            .then(this::define, this::define);

    AnalogIn() {
        super("ai");
        new Display(fields, val);
        conversion.aslo.initially(1);
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(this::finish);
    }

    private boolean readSmoothly(DbRecord record) {
        double before = val.get(record);
        boolean worked = input.link.read(record, val);
        if (worked && hasHistory.isSet(record)) {
            smooth(record, before);
        }
        hasHistory.set(record, worked);
        return worked;
    }

    private void convert(DbRecord record) {
        double before = val.get(record);
        val.set(record, conversion.toEngineering(record, raw.rval.get(record)));
        if (!conversion.isFresh(record)) {
            smooth(record, before);
        }
        define(record);
    }

    private void smooth(DbRecord record, double before) {
        double weight = smoo.get(record);
        if (weight != 0 && Double.isFinite(before)) {
            val.set(record, val.get(record) * (1 - weight) + before * weight);
        }
    }

    private void define(DbRecord record) {
        record.setUndefined(Double.isNaN(val.get(record)));
    }

    private void finish(DbRecord record) {
        limits.check(record);
        int events = deadbands.post(record);
        if (events != 0 && raw.update(record)) {
            record.post(raw.rval, events);
        }
        conversion.markUsed(record);
    }
}

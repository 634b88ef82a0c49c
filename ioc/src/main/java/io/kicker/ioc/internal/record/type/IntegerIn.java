package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.pvdata.ScalarType.LONG;

import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.pvdata.ScalarType;

/** {@code longin} and {@code int64in}: an integer input. */
final class IntegerIn extends RecordType {
    private final Input input;
    private final LimitAlarms limits;
    private final Deadbands deadbands;

    IntegerIn(String name, ScalarType type) {
        super(name);
        IntField val = fields.integer("VAL", type, PROCESSES, ON_SCALE);
        input = new Input(fields, common, val, SoftChannel.ASYNC).simulated(fields.integer("SVAL", type, ON_SCALE));
        limits = type == LONG
                ? new LimitAlarms(
                        fields,
                        val,
                        LimitAlarms.Option.FILTERED,
                        LimitAlarms.Option.QUIET_SEVERITIES,
                        LimitAlarms.Option.ALWAYS_SHOWN)
                : new LimitAlarms(fields, val, LimitAlarms.Option.FILTERED);
        deadbands = new Deadbands(fields, val);
        new Display(fields, val);
        fields.onStart(limits::reset);
        fields.onStart(deadbands::reset);
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(limits::check).then(deadbands::post);
    }
}

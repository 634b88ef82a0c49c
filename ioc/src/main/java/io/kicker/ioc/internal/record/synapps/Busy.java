package io.kicker.ioc.internal.record.synapps;

import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.type.BinaryOut;

/** {@code busy}: a {@code bo} that holds back its forward link, and so a put's completion, until it is 0 again. */
final class Busy extends BinaryOut {
    private final IntField oval = fields.integer("OVAL", UINT, READ_ONLY);

    Busy() {
        super("busy");
        states.name("Done", "Busy");
    }

    @Override
    protected Sequence sequence() {
        return super.sequence().then(this::hold);
    }

    /** RVAL is what was written; VAL differs from it if a put came while the device was at work. */
    private void hold(DbRecord record) {
        oval.set(record, raw.rval.isSet(record));
        if (oval.isSet(record) && states.val.isSet(record)) {
            record.control().stop();
        }
    }
}

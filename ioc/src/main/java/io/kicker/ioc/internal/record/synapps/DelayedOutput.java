package io.kicker.ioc.internal.record.synapps;

import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.OutputCondition;
import io.kicker.pvdata.Events;

/** OOPT, ODLY and OEVT: whether a result is written, after what delay, and with which event. */
final class DelayedOutput {
    private final RealField value;
    private final RealField previous;
    private final Deadbands deadbands;
    private final OutputCondition condition;
    private final RealField odly;
    private final IntField dlya;
    private final IntField oevt;

    DelayedOutput(Fields fields, RealField value, RealField previous, Deadbands deadbands) {
        this.value = value;
        this.previous = previous;
        this.deadbands = deadbands;
        condition = new OutputCondition(fields, "Never");
        odly = fields.real("ODLY");
        dlya = fields.integer("DLYA", USHORT, READ_ONLY);
        oevt = fields.integer("OEVT", USHORT);
        Display.asDelay(odly);
    }

    /** Puts the condition and the delay before the steps that write. */
    Sequence around(Sequence writing) {
        return Sequence.of()
                .when(this::isDue, Sequence.of(this::delay, this::endDelay).then(writing));
    }

    private boolean isDue(DbRecord record) {
        double before = previous.get(record);
        double now = value.get(record);
        previous.set(record, now);
        return condition.holds(record, before, now, Math.abs(now - before) > deadbands.monitorDeadband(record));
    }

    private void delay(DbRecord record) {
        if (odly.get(record) > 0) {
            dlya.set(record, true);
            record.post(dlya, Events.VALUE);
            record.control().pause(odly.get(record));
        }
    }

    private void endDelay(DbRecord record) {
        if (dlya.isSet(record)) {
            dlya.set(record, false);
            record.post(dlya, Events.VALUE);
        }
    }

    void postEvent(DbRecord record) {
        if (oevt.isSet(record)) {
            record.engine().scans().postFrom(record, oevt.text(record));
        }
    }
}

package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata.Range;

/** OOPT, ODLY and OEVT: whether a result is written, after what delay, and with which event. */
public final class DelayedOutput {
    private final RealField value;
    private final RealField previous;
    private final Deadbands deadbands;
    private final OutputCondition condition;
    private final boolean asInBase;
    private final RealField odly;
    private final IntField dlya;
    private final RecordField oevt;

    /** Base's {@code calcout} has no choice "Never", names its event by text, and counts NaN as a change. */
    public DelayedOutput(Fields fields, RealField value, RealField previous, Deadbands deadbands, boolean asInBase) {
        this.asInBase = asInBase;
        this.value = value;
        this.previous = previous;
        this.deadbands = deadbands;
        if (asInBase) {
            condition = new OutputCondition(fields);
            odly = fields.real("ODLY", OPERATOR);
            dlya = fields.integer("DLYA", USHORT, OPERATOR, READ_ONLY);
            oevt = fields.text("OEVT", 40, OPERATOR);
            var widest = new Range(0, odly.range().high());
            odly.present((record, into) -> into.display(widest));
        } else {
            condition = new OutputCondition(fields, "Never");
            odly = fields.real("ODLY");
            dlya = fields.integer("DLYA", USHORT, READ_ONLY);
            oevt = fields.integer("OEVT", USHORT);
        }
        Display.asDelay(odly);
    }

    /** Puts the condition and the delay before the steps that write. */
    public Sequence around(Sequence writing) {
        return Sequence.of()
                .when(this::isDue, Sequence.of(this::delay, this::endDelay).then(writing));
    }

    private boolean isDue(DbRecord record) {
        double before = previous.get(record);
        double now = value.get(record);
        previous.set(record, now);
        double step = Math.abs(now - before);
        double deadband = deadbands.monitorDeadband(record);
        return condition.holds(record, before, now, asInBase ? !(step <= deadband) : step > deadband);
    }

    private void delay(DbRecord record) {
        if (odly.get(record) > 0) {
            dlya.set(record, true);
            record.post(dlya, Events.VALUE);
            record.control().pause(odly.get(record));
        }
    }

    private void endDelay(DbRecord record) {
        if (asInBase) {
            record.type().common().restamp(record);
        }
        if (dlya.isSet(record)) {
            dlya.set(record, false);
            record.post(dlya, Events.VALUE);
        }
    }

    public void postEvent(DbRecord record) {
        if (oevt instanceof IntField number
                ? number.isSet(record)
                : !oevt.text(record).isEmpty()) {
            record.engine().scans().postFrom(record, oevt.text(record));
        }
    }
}

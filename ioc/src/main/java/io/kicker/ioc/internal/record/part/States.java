package io.kicker.ioc.internal.record.part;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;

/** VAL as one of several named states, with the alarms of a state and of a change of state. */
public abstract class States implements Choices {
    public final ChoiceField val;
    private final ChoiceField cosv;
    private final Tracked alarmed;
    private final Tracked posted;

    States(Fields fields) {
        val = fields.states("VAL", this, FieldTrait.PROCESSES);
        cosv = fields.severity("COSV", FieldTrait.PROCESSES);
        alarmed = Tracked.by(fields, val, "LALM");
        posted = Tracked.by(fields, val, "MLST");
        fields.onInitialValue(this::reset);
    }

    /** The severity of the present state. */
    public abstract Severity severity(DbRecord record);

    public final void reset(DbRecord record) {
        alarmed.reset(record);
        posted.reset(record);
    }

    /** Raises the state's alarm with a severity that may have been filtered, and that of a change of state. */
    public final void check(DbRecord record, Severity severity) {
        record.raise(Condition.STATE, severity);
        if (alarmed.update(record)) {
            record.raise(Condition.COS, cosv.severity(record));
        }
    }

    /** Settles the alarm and posts the value. Returns the events. */
    public final int post(DbRecord record) {
        return posted.postAsValue(record);
    }
}

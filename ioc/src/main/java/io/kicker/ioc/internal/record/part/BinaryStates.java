package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.List;

/** VAL as one of two states, with their names and their alarms. */
public final class BinaryStates implements Choices {
    public final ChoiceField val;

    private final TextField znam;
    private final TextField onam;
    private final ChoiceField zsv;
    private final ChoiceField osv;
    private final ChoiceField cosv;
    private final Tracked alarmed;
    private final Tracked posted;

    public BinaryStates(Fields fields) {
        val = fields.states("VAL", this, PROCESSES);
        znam = fields.text("ZNAM", 26, PROCESSES, PROPERTY);
        onam = fields.text("ONAM", 26, PROCESSES, PROPERTY);
        zsv = fields.severity("ZSV", PROCESSES);
        osv = fields.severity("OSV", PROCESSES);
        cosv = fields.severity("COSV", PROCESSES);
        alarmed = Tracked.by(fields, val, "LALM");
        posted = Tracked.by(fields, val, "MLST");
    }

    /** Gives the states the names that they have unless a file says otherwise. */
    public void name(String zero, String one) {
        znam.initially(zero);
        onam.initially(one);
    }

    public void reset(DbRecord record) {
        alarmed.reset(record);
        posted.reset(record);
    }

    public Severity severity(DbRecord record) {
        return (val.isSet(record) ? osv : zsv).severity(record);
    }

    /** Raises the state's alarm with a severity that may have been filtered, and that of a change of state. */
    public void check(DbRecord record, Severity severity) {
        record.raise(Condition.STATE, severity);
        if (alarmed.update(record)) {
            record.raise(Condition.COS, cosv.severity(record));
        }
    }

    /** Settles the alarm and posts the value. Returns the events. */
    public int post(DbRecord record) {
        return posted.postAsValue(record);
    }

    @Override
    public List<String> labels(DbRecord record) {
        String zero = znam.get(record);
        String one = onam.get(record);
        return one.isEmpty() && !zero.isEmpty() ? List.of(zero) : List.of(zero, one);
    }

    @Override
    public String label(DbRecord record, int index) {
        return index > 1 ? "Illegal_Value" : (index == 0 ? znam : onam).get(record);
    }

    @Override
    public int indexOf(DbRecord record, String text) {
        if (text.equals(znam.get(record))) {
            return 0;
        }
        return text.equals(onam.get(record)) ? 1 : Choices.super.indexOf(record, text);
    }
}

package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.pvdata.Severity;
import java.util.List;

/** VAL as one of two states, with their names and their alarms. */
public final class BinaryStates extends States {
    private final TextField znam;
    private final TextField onam;
    private final ChoiceField zsv;
    private final ChoiceField osv;

    public BinaryStates(Fields fields) {
        super(fields);
        znam = fields.text("ZNAM", 26, PROCESSES, PROPERTY);
        onam = fields.text("ONAM", 26, PROCESSES, PROPERTY);
        zsv = fields.severity("ZSV", PROCESSES);
        osv = fields.severity("OSV", PROCESSES);
    }

    /** Gives the states the names that they have unless a file says otherwise. */
    public void name(String zero, String one) {
        znam.initially(zero);
        onam.initially(one);
    }

    @Override
    public Severity severity(DbRecord record) {
        return (val.isSet(record) ? osv : zsv).severity(record);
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
        return text.equals(onam.get(record)) ? 1 : super.indexOf(record, text);
    }
}

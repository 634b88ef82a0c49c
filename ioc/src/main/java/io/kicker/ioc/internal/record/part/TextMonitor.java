package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.pvdata.Events;

/** VAL as a string, with MPST and APST: whether it is posted when it changes, or each time that the record is processed. */
public class TextMonitor {
    private static final Choices WHEN = Choices.of("On Change", "Always");

    public final TextField val;
    private final TextField oval;
    private final ChoiceField mpst;
    private final ChoiceField apst;

    TextMonitor(Fields fields, TextField val, TextField oval) {
        this.val = val;
        this.oval = oval;
        mpst = fields.menu("MPST", WHEN);
        apst = fields.menu("APST", WHEN);
        fields.onInitialValue(this::reset);
    }

    /** For an ordinary string. */
    public TextMonitor(Fields fields) {
        this(fields, fields.text("VAL", 40, FieldTrait.PROCESSES), fields.text("OVAL", 40, READ_ONLY));
    }

    public void reset(DbRecord record) {
        oval.set(record, val.get(record));
    }

    public void post(DbRecord record) {
        post(record, record.settleAlarm());
    }

    final void post(DbRecord record, int otherEvents) {
        int events = otherEvents;
        if (!val.get(record).equals(oval.get(record))) {
            oval.set(record, val.get(record));
            events |= CHANGED;
        }
        events |= (mpst.get(record) == 1 ? Events.VALUE : 0) | (apst.get(record) == 1 ? Events.ARCHIVE : 0);
        record.post(val, events);
    }
}

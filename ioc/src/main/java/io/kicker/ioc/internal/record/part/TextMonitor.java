package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.pvdata.Events;

/** MPST and APST of a string: whether it is posted when it changes, or each time that the record is processed. */
public final class TextMonitor {
    private static final Choices WHEN = Choices.of("On Change", "Always");

    private final TextField value;
    private final TextField oval;
    private final ChoiceField mpst;
    private final ChoiceField apst;

    public TextMonitor(Fields fields, TextField value, TextField oval) {
        this.value = value;
        this.oval = oval;
        mpst = fields.menu("MPST", WHEN);
        apst = fields.menu("APST", WHEN);
    }

    /** For an ordinary string. */
    public TextMonitor(Fields fields, TextField value) {
        this(fields, value, fields.text("OVAL", 40, READ_ONLY));
    }

    public void reset(DbRecord record) {
        oval.set(record, value.get(record));
    }

    public void post(DbRecord record) {
        post(record, record.settleAlarm());
    }

    void post(DbRecord record, int otherEvents) {
        int events = otherEvents;
        if (!value.get(record).equals(oval.get(record))) {
            reset(record);
            events |= CHANGED;
        }
        events |= (mpst.get(record) == 1 ? Events.VALUE : 0) | (apst.get(record) == 1 ? Events.ARCHIVE : 0);
        record.post(value, events);
    }
}

package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;

/** Posts a {@link LongText} and its length. */
public final class LongTextMonitor {
    private final LongText text;
    private final IntField olen;
    private final Tracked postedLength;
    private final TextMonitor monitor;

    public LongTextMonitor(Fields fields, LongText text) {
        this.text = text;
        olen = fields.integer("OLEN", UINT, READ_ONLY);
        monitor = new TextMonitor(fields, text.val, fields.longText("OVAL", text.sizv, olen, READ_ONLY));
        postedLength = new Tracked(text.len, fields.hidden(UINT));
        text.val.afterPut(postedLength::postAfterPut);
    }

    public void reset(DbRecord record) {
        postedLength.reset(record);
        if (!text.val.isUnset(record)) {
            monitor.reset(record);
        }
    }

    public void post(DbRecord record) {
        int events = record.settleAlarm();
        postedLength.postChange(record, 0);
        if (text.len.get(record) != olen.get(record)) {
            reset(record);
            events |= CHANGED;
        }
        monitor.post(record, events);
    }
}

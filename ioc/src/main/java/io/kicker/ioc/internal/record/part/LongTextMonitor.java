package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;

/** Posts a {@link LongText} and its length. */
public final class LongTextMonitor extends TextMonitor {
    private final LongText text;
    private final IntField olen;
    private final Tracked postedLength;

    public LongTextMonitor(Fields fields) {
        this(fields, new LongText(fields), fields.integer("OLEN", UINT, READ_ONLY));
    }

    private LongTextMonitor(Fields fields, LongText text, IntField olen) {
        super(fields, text.val, fields.longText("OVAL", text.sizv, olen, READ_ONLY));
        this.text = text;
        this.olen = olen;
        postedLength = new Tracked(text.len, fields.hidden(UINT));
        text.val.afterPut(postedLength::postAfterPut);
        fields.onInitialValue(record -> record.post(text.len, CHANGED));
    }

    @Override
    public void reset(DbRecord record) {
        postedLength.reset(record);
        if (!text.val.isUnset(record)) {
            super.reset(record);
        }
    }

    @Override
    public void post(DbRecord record) {
        int events = record.settleAlarm();
        postedLength.postChange(record, 0);
        if (text.len.get(record) != olen.get(record)) {
            reset(record);
            events |= CHANGED;
        }
        post(record, events);
    }
}

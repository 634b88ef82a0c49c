package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.UINT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LongTextField;

/** VAL as a string whose size is SIZV, with its length in LEN. */
public final class LongText {
    private static final int SMALLEST = 16;
    private static final int LARGEST = 0x7fff;

    public final LongTextField val;
    public final IntField len;

    final IntField sizv;

    public LongText(Fields fields) {
        sizv = fields.integer("SIZV", USHORT, READ_ONLY).initially(41);
        len = fields.integer("LEN", UINT, READ_ONLY);
        val = fields.longText("VAL", sizv, len, PROCESSES);
        fields.onSizing(record -> sizv.set(record, Math.max(SMALLEST, Math.min(LARGEST, sizv.get(record)))));
    }
}

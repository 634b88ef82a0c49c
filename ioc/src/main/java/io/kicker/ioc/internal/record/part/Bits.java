package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.pvdata.ScalarType.UBYTE;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import java.util.List;

/** The bits of a 32-bit VAL, each as a field B0 to B1F. */
public final class Bits {
    public final List<IntField> fields;

    private final IntField value;

    public Bits(Fields owner, IntField value, FieldTrait... traits) {
        this.value = value;
        fields = Fields.series(Fields.digits(Integer.SIZE), digit -> owner.integer("B" + digit, UBYTE, traits));
    }

    /** Sets the fields from the value, and gives a mask of those that this changed. */
    public int spread(DbRecord record) {
        int changed = 0;
        for (int i = 0; i < Integer.SIZE; i++) {
            long bit = (value.get(record) >> i) & 1;
            changed |= fields.get(i).get(record) == bit ? 0 : 1 << i;
            fields.get(i).set(record, bit);
        }
        return changed;
    }

    /** The value that the fields spell. */
    public int gather(DbRecord record) {
        int bits = 0;
        for (int i = 0; i < Integer.SIZE; i++) {
            bits |= fields.get(i).isSet(record) ? 1 << i : 0;
        }
        return bits;
    }

    /** Posts the fields in a mask as changed, and all with some other events. */
    public void post(DbRecord record, int changed, int events) {
        for (int i = 0; record.isWatched() && i < Integer.SIZE; i++) {
            record.post(fields.get(i), ((changed >> i) & 1) == 0 ? events : events | CHANGED);
        }
    }
}

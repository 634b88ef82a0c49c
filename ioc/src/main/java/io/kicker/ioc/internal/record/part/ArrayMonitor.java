package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.pvdata.ScalarType.STRING;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.ScalarType;

/** MPST and APST of an array: whether it is posted each time, or only when a hash of its elements changes. */
public final class ArrayMonitor {
    private static final Choices WHEN = Choices.of("Always", "On Change");

    private final ArrayValue array;
    private final ChoiceField mpst;
    private final ChoiceField apst;
    private final IntField hash;

    public ArrayMonitor(Fields fields, ArrayValue array) {
        this.array = array;
        mpst = fields.menu("MPST", WHEN);
        apst = fields.menu("APST", WHEN);
        hash = fields.integer("HASH", UINT);
        fields.onInitialValue(record -> hash.set(record, hashOf(array.val.get(record))));
    }

    public void post(DbRecord record) {
        int events = array.postLength(record);
        int onChange = (mpst.isSet(record) ? Events.VALUE : 0) | (apst.isSet(record) ? Events.ARCHIVE : 0);
        events |= CHANGED & ~onChange;
        if (onChange != 0) {
            int present = hashOf(array.val.get(record));
            if (present != hash.getInt(record)) {
                hash.set(record, present);
                record.post(hash, Events.VALUE);
                events |= onChange;
            }
        }
        record.post(array.val, events);
    }

    /** Java's own hash of an array would miss small changes that offset each other, such as [0, 31] to [1, 0]. */
    private static int hashOf(Array array) {
        var type = (ScalarType) array.elementType();
        long mixed = 0;
        for (int i = 0; i < array.length(); i++) {
            if (type == STRING) {
                String text = array.getString(i);
                for (int c = 0; c < text.length(); c++) {
                    mixed = mix(mixed, text.charAt(c));
                }
            }
            long bits = type.isFloating() ? Double.doubleToLongBits(array.getDouble(i)) : 0;
            mixed = mix(mixed, type.isInteger() ? array.getLong(i) : bits);
        }
        return Long.hashCode(mixed);
    }

    private static long mix(long state, long bits) {
        long spread = ((state ^ bits) + 1) * 0x9e37_79b9_7f4a_7c15L;
        return spread ^ (spread >>> 29);
    }
}

package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.ArrayField;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.part.ArrayValue;
import io.kicker.ioc.internal.record.part.Tracked;
import io.kicker.pvdata.Array;
import java.util.Arrays;

/** The buffer of a {@code compress} record. Its VAL has the oldest value first, or the newest if BALG says so. */
final class Ring {
    final ArrayField val;
    final ChoiceField balg;

    private final IntField nsam;
    private final IntField off;
    private final IntField nuse;
    private final Tracked postedLength;
    private final Slot<double[]> cells;

    Ring(Fields fields) {
        balg = fields.menu("BALG", Choices.of("FIFO Buffer", "LIFO Buffer"));
        nsam = ArrayValue.capacity(fields, "NSAM");
        off = fields.integer("OFF", UINT, READ_ONLY);
        nuse = fields.integer("NUSE", UINT, READ_ONLY);
        postedLength = Tracked.by(fields, nuse, "OUSE");
        cells = fields.slot();
        val = fields.add(new View(fields));
    }

    int capacity(DbRecord record) {
        return nsam.getInt(record);
    }

    void clear(DbRecord record) {
        off.set(record, 0);
        nuse.set(record, 0);
        val.invalidate(record);
    }

    /** OFF is where the next value goes, or with the newest first, where the last went. */
    void add(DbRecord record, double... values) {
        double[] buffer = buffer(record);
        int stride = balg.isSet(record) ? -1 : 1;
        int position = off.getInt(record);
        for (double value : values) {
            int following = Math.floorMod(position + stride, buffer.length);
            buffer[stride > 0 ? position : following] = value;
            position = following;
        }
        off.set(record, position);
        nuse.set(record, Math.min(buffer.length, nuse.get(record) + values.length));
        val.invalidate(record);
    }

    private double[] buffer(DbRecord record) {
        double[] buffer = cells.get(record);
        if (buffer == null) {
            buffer = new double[capacity(record)];
            cells.set(record, buffer);
        }
        return buffer;
    }

    void post(DbRecord record) {
        int alarm = record.settleAlarm();
        if (postedLength.update(record) || alarm != 0) {
            record.post(nuse, alarm | CHANGED);
        }
        record.post(val, alarm | CHANGED);
    }

    private final class View extends ArrayField {
        View(Fields fields) {
            super(fields, "VAL", record -> DOUBLE, nsam, nuse, PROCESSES, ON_SCALE);
        }

        @Override
        protected Array build(DbRecord record) {
            var values = new double[nuse.getInt(record)];
            int first = off.getInt(record) - (balg.isSet(record) ? 0 : values.length);
            Arrays.setAll(values, i -> buffer(record)[Math.floorMod(first + i, capacity(record))]);
            return Array.wrap(DOUBLE, values);
        }

        @Override
        public boolean isReadOnly(DbRecord record) {
            return balg.isSet(record);
        }

        /** What is written is added to what the buffer holds. */
        @Override
        public void set(DbRecord record, Array array) {

            add(record, array.toDoubles());
            postedLength.postAfterPut(record);
        }
    }
}

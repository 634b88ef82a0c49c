package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.pvdata.ScalarType;
import java.util.Objects;

/** NOBT and SHFT: which bits of the raw value are a multi-bit record's. */
public final class BitField {
    private final RawValue raw;
    private final IntField nobt;
    private final IntField shft;

    public BitField(Fields fields, RawValue raw, ScalarType countType) {
        this.raw = raw;
        nobt = fields.integer("NOBT", countType, READ_ONLY);
        shft = fields.integer("SHFT", USHORT);
        fields.onLateDevice(record -> {
            if (Objects.requireNonNull(record.driver()).isRaw()) {
                shiftMask(record);
            }
        });
    }

    /** Makes the mask, unless the file gave one. A raw device has it moved to where the bits lie. */
    public void start(DbRecord record, LinkOrDevice transfer) {
        int count = nobt.getInt(record);
        if (raw.mask(record) == 0 && count <= Integer.SIZE) {
            raw.setMask(record, (1L << count) - 1);
        }
        if (transfer.isRaw(record)) {
            shiftMask(record);
        }
    }

    private void shiftMask(DbRecord record) {
        raw.setMask(record, (nobt.isSet(record) ? (int) raw.mask(record) : -1) << shft.getInt(record));
    }

    public long get(DbRecord record) {
        return Integer.toUnsignedLong(raw.rval.getInt(record) >>> shft.getInt(record));
    }

    public void set(DbRecord record, long bits) {
        raw.rval.set(record, (int) bits << shft.getInt(record));
    }
}
